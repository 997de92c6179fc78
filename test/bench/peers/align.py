"""Aligns a capture's band files to the second with OpenCV: ECC on edges, by a homography, coarse to fine."""
import json
import sys

import cv2
import numpy as np

out, *paths = sys.argv[1:]
bands = [cv2.imread(path, cv2.IMREAD_UNCHANGED).astype("f4") for path in paths]


def pyramid(band):
    levels = [band]
    while len(levels) < 4:
        levels.append(cv2.pyrDown(levels[-1]))
    return [cv2.magnitude(cv2.Sobel(level, -1, 1, 0), cv2.Sobel(level, -1, 0, 1)) for level in reversed(levels)]


reference, aligned = pyramid(bands[1]), []
for band in bands:
    warp = np.eye(3, dtype="f4")
    for fixed, moving in zip(reference, pyramid(band)) if band is not bands[1] else []:
        warp *= np.float32([[1, 1, 2], [1, 1, 2], [0.5, 0.5, 1]])
        try:
            warp = cv2.findTransformECC(fixed, moving, warp, cv2.MOTION_HOMOGRAPHY, (3, 50, 1e-4))[1]
        except cv2.error:
            pass
    aligned.append(cv2.warpPerspective(band, warp, band.shape[::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP))
cv2.imwritemulti(out, aligned)
print(json.dumps({"name": f"OpenCV {cv2.__version__} findTransformECC"}))
