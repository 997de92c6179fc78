"""Writes a five-band mosaic of real captures with noise, and 320 model-labelled squares: MUCAD's captures, side, scene, squares."""
import glob
import json
import sys

import cv2
import numpy as np
from osgeo import gdal

gdal.UseExceptions()
folder, side, path, squares = sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4]
CAPTURE, SQUARE, CLASSES, GSD, EAST, NORTH = 512, 24, 6, 0.05, 600000, 5400000
names = sorted(name[: -len("blue.png")] for name in glob.glob(f"{folder}/*_blue.png"))
captures = [np.array([cv2.imread(f"{name}{band}.png", cv2.IMREAD_GRAYSCALE) for band in ["blue", "green", "red", "eir", "nir"]]) for name in names]
options = ["COMPRESS=DEFLATE", "PREDICTOR=2", "TILED=YES", "NUM_THREADS=2", "BIGTIFF=IF_SAFER"]
out = gdal.GetDriverByName("GTiff").Create(path, side, side, 5, gdal.GDT_UInt16, options)
out.SetGeoTransform([EAST, GSD, 0, NORTH, 0, -GSD])
out.SetProjection("EPSG:32632")
for band, name in enumerate(["Blue", "Green", "Red", "RedEdge", "NIR"]):
    out.GetRasterBand(band + 1).SetDescription(name)
random = np.random.default_rng(1)
for top in range(0, side, CAPTURE):
    row = np.concatenate([np.rot90(captures[random.integers(len(captures))], random.integers(4), (1, 2)) for _ in range(side // CAPTURE)], 2)
    out.WriteArray((row * np.float32(24) + 200 + 20 * random.standard_normal(row.shape, "f4")).astype("u2"), 0, top)

# A square's class is the cluster of its mean spectrum, so the classes overlap pixel by pixel, as real ones do.
across = side // SQUARE
corners = [(int(cell % across * SQUARE), int(cell // across * SQUARE)) for cell in random.choice(across**2, 320, replace=False)]
means = np.float32([out.ReadAsArray(x, y, SQUARE, SQUARE).mean((1, 2)) for x, y in corners])
cv2.setRNGSeed(1)
codes = 1 + cv2.kmeans(means, CLASSES, None, (3, 100, 0.1), 10, cv2.KMEANS_PP_CENTERS)[1].ravel()
out.Close()


def feature(x, y, code):
    ring = [[EAST + (x + right * SQUARE) * GSD, NORTH - (y + down * SQUARE) * GSD] for right, down in [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]]
    return {"type": "Feature", "properties": {"code": int(code)}, "geometry": {"type": "Polygon", "coordinates": [ring]}}


crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32632"}}
features = [feature(x, y, code) for (x, y), code in zip(corners, codes)]
json.dump({"type": "FeatureCollection", "crs": crs, "features": features}, open(squares, "w"))
