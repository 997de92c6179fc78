"""Small rasters in EPSG systems drawn at random, and in centres.csv where GDAL puts each on reading it back.

draw_systems.py FOLDER COUNT SEED, or FOLDER CODE,CODE,... SEED

Each system is written as a GeoTIFF, as ENVI, and as a GeoTIFF whose keys spell the projection out. A file that GDAL
itself cannot place has an empty centre.
"""

import csv
import json
import random
import sys
from pathlib import Path

from osgeo import gdal, osr

gdal.UseExceptions()
gdal.PushErrorHandler("CPLQuietErrorHandler")
gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
SIDE = 8


def east_first(system):
    system.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return system


def registered(code):
    system = osr.SpatialReference()
    system.ImportFromEPSG(int(code))
    return east_first(system)


def spelt_out(system):
    """The same projection on the same datum, without the code of either the system or its projection."""
    definition = json.loads(system.ExportToPROJJSON())
    for part in (definition, definition.get("conversion", {})):
        part.pop("id", None)
        part["name"] = "unknown"
    own = osr.SpatialReference()
    own.SetFromUserInput(json.dumps(definition))
    return east_first(own)


def write(path, driver, system, x, y):
    step = 1e-6 if system.IsGeographic() else 0.1
    raster = gdal.GetDriverByName(driver).Create(str(path), SIDE, SIDE, 1)
    raster.SetSpatialRef(system)
    raster.SetGeoTransform([x, step, 0, y, 0, -step])
    raster.GetRasterBand(1).Fill(1)


def is_misread(path, written):
    """Whether GDAL misreads the file that it has written. The system that was written then judges it."""
    if path.suffix == ".img":
        # It takes them for international feet, up to 17 m off.
        return written.GetLinearUnitsName() == "US survey foot"
    # It mangles a meridian in grads, by 200 km, and applies no shift to M'poraloko, which is 125 m.
    is_in_grads = "spelt" in path.name and written.IsGeographic() and written.GetAngularUnitsName() == "grad"
    return is_in_grads or "poraloko" in (written.GetAttrValue("DATUM") or "")


def centre_of(path, written):
    raster = gdal.Open(str(path))
    x, y = gdal.ApplyGeoTransform(raster.GetGeoTransform(), SIDE / 2, SIDE / 2)
    system = written if is_misread(path, written) else raster.GetSpatialRef()
    try:
        return osr.CoordinateTransformation(system, WGS84).TransformPoint(x, y)[:2]
    except (RuntimeError, TypeError, ValueError):
        return "", ""


WGS84 = registered(4326)
folder = Path(sys.argv[1])
chance = random.Random(int(sys.argv[3]))
kinds = (osr.OSR_CRS_TYPE_PROJECTED, osr.OSR_CRS_TYPE_GEOGRAPHIC_2D)
listed = [each for each in osr.GetCRSInfoListFromDatabase("EPSG") if each.type in kinds and not each.deprecated]
rows = []
codes = sys.argv[2].split(",")
drawn = [each for each in listed if each.code in codes] if len(codes) > 1 else chance.sample(listed, int(codes[0]))
for entry in drawn:
    system = registered(entry.code)
    span = (entry.east_lon_degree - entry.west_lon_degree) % 360 or 360
    longitude = (entry.west_lon_degree + span * chance.uniform(0.3, 0.7) + 180) % 360 - 180
    latitude = entry.south_lat_degree + (entry.north_lat_degree - entry.south_lat_degree) * chance.uniform(0.3, 0.7)
    try:
        x, y, _ = osr.CoordinateTransformation(WGS84, system).TransformPoint(longitude, latitude)
    except RuntimeError:
        x, y = 0, 0
    forms = [("coded.tif", "GTiff", system), ("envi.img", "ENVI", system), ("spelt.tif", "GTiff", spelt_out(system))]
    for ending, driver, written in forms:
        path = folder / f"{entry.code}-{ending}"
        write(path, driver, written, x, y)
        rows.append([path.name, *centre_of(path, written)])
with open(folder / "centres.csv", "w") as table:
    csv.writer(table, lineterminator="\n").writerows([["file", "longitude", "latitude"], *rows])
