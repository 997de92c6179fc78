"""The normalised difference of a raster's first two bands, in blocks, with rasterio and NumPy: path, output."""
import json
import sys

import rasterio

with rasterio.open(sys.argv[1], num_threads="all_cpus") as scene:
    profile = {**scene.profile, "count": 1, "dtype": "float32", "compress": "deflate", "zlevel": 1, "tiled": True, "blockxsize": 256, "blockysize": 256}
    with rasterio.open(sys.argv[2], "w", **profile, num_threads="all_cpus") as out:
        for top in range(0, scene.height, 256):
            window = rasterio.windows.Window(0, top, scene.width, min(256, scene.height - top))
            a, b = scene.read([1, 2], window=window).astype("f4")
            out.write((a - b) / (a + b), 1, window=window)
print(json.dumps({"name": f"rasterio {rasterio.__version__} + NumPy"}))
