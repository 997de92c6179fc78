"""Classifies a GeoTIFF in blocks with rasterio and NumPy: method (md or sam), scene, polygons, output."""
import json
import sys

import numpy as np
import rasterio
from rasterio.mask import mask

method, path, polygons, out = sys.argv[1:]
features = json.load(open(polygons))["features"]
with rasterio.open(path, num_threads="all_cpus") as scene:
    pixels = lambda code: [mask(scene, [f["geometry"]], crop=True)[0].reshape(scene.count, -1) for f in features if f["properties"]["code"] == code]
    means = np.array([np.hstack(pixels(code)).mean(1) for code in range(1, 7)], "f4")
    weights = means / np.linalg.norm(means, axis=1)[:, None] if method == "sam" else means
    bias = 0 if method == "sam" else -0.5 * (means**2).sum(1)[:, None]
    with rasterio.open(out, "w", **{**scene.profile, "count": 1, "dtype": "uint8"}, num_threads="all_cpus") as written:
        for top in range(0, scene.height, 256):
            window = rasterio.windows.Window(0, top, scene.width, min(256, scene.height - top))
            block = scene.read(window=window).reshape(scene.count, -1).astype("f4")
            written.write((1 + (weights @ block + bias).argmax(0)).astype("u1").reshape(-1, scene.width), 1, window=window)
print(json.dumps({"name": f"rasterio {rasterio.__version__} + NumPy"}))
