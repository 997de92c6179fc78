"""Writes the benchmark's synthetic orthophoto: path, side, layout, and "later" for a second date."""
import sys

import numpy as np
from osgeo import gdal

gdal.UseExceptions()
path, side, layout = sys.argv[1], int(sys.argv[2]), sys.argv[3]
# The second date lies 7 px to the left, in dimmer light, with a vehicle every 2,048 px.
later = sys.argv[4:] == ["later"]
COVERS = np.array([[400, 1050, 550, 2500, 4600], [850, 1600, 1700, 2600, 3500], [250, 800, 320, 2400, 5400],
                   [2000, 2250, 2350, 2500, 2700], [1000, 1050, 1100, 1150, 1250], [600, 700, 450, 300, 200]], "f4")
options = ["COMPRESS=" + ("LZW" if layout == "lzw" else "DEFLATE"), "PREDICTOR=2", "BIGTIFF=IF_SAFER",
           "NUM_THREADS=2", "TILED=" + ("NO" if layout == "striped" else "YES")]
out = gdal.GetDriverByName("GTiff").Create(path, side, side, 5, gdal.GDT_UInt16, options)
out.SetGeoTransform([600000, 0.05, 0, 5400000, 0, -0.05])
out.SetProjection("EPSG:32632")
for band, name in enumerate(["Blue", "Green", "Red", "RedEdge", "NIR"]):
    out.GetRasterBand(band + 1).SetDescription(name)
random, x = np.random.default_rng(1 + later), np.arange(side) + 7 * later
for top in range(0, side, 256):
    y = np.arange(top, min(side, top + 256))[:, None]
    cover = ((x >> 8) * 5 + (top >> 8) * 3 + (x >> 8) * (top >> 8) % 7) % 6
    texture = (1 + 0.2 * np.sin(x / 9) * np.cos(y / 13) + 0.1 * np.sin(x / 140) * np.sin(y / 90)).astype("f4")
    if later:
        texture *= np.where(((x - 1100) % 2048 < 80) & ((y - 1100) % 2048 < 36), 1.8, 0.8)
    values = COVERS[cover].T[:, None, :] * texture + 40 * random.standard_normal((5, len(y), side), "f4")
    out.WriteArray(values.clip(1).astype("u2"), 0, top)
out.Close()
