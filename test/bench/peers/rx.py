"""Spectral Python's RX on one MUCAD capture in memory: global, or local with windows of 41 and 101 px."""
import json
import sys
import time

import numpy as np
import spectral
from PIL import Image

prefix, method = sys.argv[1:]
bands = ["blue", "green", "red", "eir", "nir", "lwir"]
cube = np.dstack([np.asarray(Image.open(f"{prefix}_{band}.png")) for band in bands]).astype(np.float32)
spectral.settings.show_progress = False
times = []
for _ in range(9 if method == "rx" else 1):
    start = time.perf_counter()
    spectral.rx(cube, window=None if method == "rx" else (41, 101))
    times.append(1000 * (time.perf_counter() - start))
print(json.dumps({"name": f"Spectral Python {spectral.__version__}", "ms": float(np.median(times))}))
