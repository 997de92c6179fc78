"""Runs OpenCV's background subtractors (NumPy for MEDIAN and NONE) on raw grey frames.

Usage: subtractors.py FRAMES WIDTH HEIGHT SETTINGS_JSON [MASKS]
Prints the time per frame. With MASKS, also writes the thresholded masks there, one bit a pixel, gzipped.
"""
import gzip
import json
import sys
import time

import cv2
import numpy as np


def median(p):
    samples, state = [], {"time": 0, "background": None}

    def apply(frame):
        change = cv2.absdiff(frame, frame if state["background"] is None else state["background"])
        if state["time"] % p["historyDelta"] == 0:
            samples.append(frame)
            del samples[: -p["history"]]
            middle = (len(samples) - 1) // 2
            state["background"] = np.partition(np.stack(samples), middle, axis=0)[middle]
        state["time"] += 1
        return change * (change > p["decisionThreshold"])

    return apply


def create(method, p):
    if method == "NONE":
        return np.copy
    if method == "MEDIAN":
        return median(p)
    if method in ("MOG2", "KNN"):
        make = cv2.createBackgroundSubtractorMOG2 if method == "MOG2" else cv2.createBackgroundSubtractorKNN
        model = make(p["history"], p["varThreshold"], bool(p["detectShadows"]))
        return lambda frame: model.apply(frame, learningRate=p["learningRate"] or -1)
    make = getattr(cv2.bgsegm, "createBackgroundSubtractor" + method)
    if method == "CNT":
        return make(p["minPixelStability"], bool(p["useHistory"]), p["maxPixelStability"], bool(p["isParallel"])).apply
    if method == "GMG":
        return make(p["initializationFrames"], p["decisionThreshold"]).apply
    if method == "MOG":
        return make(p["history"], p["mixtures"], p["backgroundRatio"], p["noiseSigma"]).apply
    return make(p["cameraCompensation"], p["samples"], p["replaceRate"], p["propagationRate"], p["hitsThreshold"]).apply


path, width, height, settings = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), json.loads(sys.argv[4])
frames = np.fromfile(path, np.uint8).reshape(-1, height, width)
apply = create(settings["method"], settings["parameters"])
masks, elapsed = [], 0
for frame in frames:
    start = time.perf_counter()
    response = apply(frame)
    elapsed += time.perf_counter() - start
    masks.append(np.packbits(response > settings["threshold"]))
if len(sys.argv) > 5:
    with open(sys.argv[5], "wb") as out:
        out.write(gzip.compress(np.concatenate(masks).tobytes(), mtime=0))
name = f"NumPy {np.__version__}" if settings["method"] in ("MEDIAN", "NONE") else f"OpenCV {cv2.__version__}"
print(json.dumps({"name": name, "ms": 1000 * elapsed / len(frames)}))
