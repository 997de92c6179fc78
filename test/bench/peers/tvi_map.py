"""The TVI map of six 512 px bands, from OpenCV's box filters."""
import json
import sys
import timeit

import cv2
import numpy as np

SIDE = int(sys.argv[1])
BAND = np.random.default_rng(1).random((512, 512), dtype=np.float32)


def sums(values, side):
    return cv2.boxFilter(values, -1, (side, side), normalize=False, borderType=cv2.BORDER_CONSTANT)


def spread(count, total, squares):
    mean = total / count
    return mean, np.sqrt(np.maximum(squares / count - mean * mean, 0))


def tvi_map(band):
    moments = [np.ones_like(band), band, band * band]
    inner = [sums(moment, SIDE) for moment in moments]
    ring = [sums(moment, 3 * SIDE) - part for moment, part in zip(moments, inner)]
    (target, target_spread), (ground, ground_spread) = spread(*inner), spread(*ring)
    return ((target - ground) * (1 - 2 * target_spread) * (1 - 2 * ground_spread)) ** 2


seconds = np.median(timeit.repeat(lambda: [tvi_map(BAND) for _ in range(6)], number=1, repeat=9))
print(json.dumps({"name": f"OpenCV {cv2.__version__} + NumPy", "ms": 1000 * seconds}))
