"""Writes a synthetic raster of another shape: path, width, height, bands, sample type, GDAL creation options."""
import sys

import numpy as np
from osgeo import gdal, gdal_array

gdal.UseExceptions()
path, width, height, bands, kind = sys.argv[1], *map(int, sys.argv[2:5]), np.dtype(sys.argv[5])
out = gdal.GetDriverByName("GTiff").Create(path, width, height, bands, gdal_array.NumericTypeCodeToGDALTypeCode(kind), sys.argv[6:])
out.SetGeoTransform([600000, 0.1, 0, 5400000, 0, -0.1])
out.SetProjection("EPSG:32632")
random, x = np.random.default_rng(2), np.arange(width)
covers = random.uniform(40, 200, (bands, 5)).astype("f4")
for top in range(0, height, 64):
    y = np.arange(top, min(height, top + 64))[:, None]
    cover = (2.5 + 2.4 * np.sin(x / 61) * np.cos(y / 83)).astype(int)
    out.WriteArray((covers[:, cover] + 6 * random.standard_normal((bands, *cover.shape), "f4")).astype(kind), 0, top)
out.Close()
