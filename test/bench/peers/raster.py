"""GDAL on two threads: `read PATH` decodes every pixel, and `cog PATH OUT` makes every zoom level."""
import json
import sys
import time

from osgeo import gdal

QUICKEST = ["COMPRESS=ZSTD", "LEVEL=1", "RESAMPLING=AVERAGE", "NUM_THREADS=2"]
gdal.UseExceptions()
gdal.SetConfigOption("GDAL_NUM_THREADS", "2")
start = time.perf_counter()
source = gdal.Open(sys.argv[2])
if sys.argv[1] == "cog":
    gdal.Translate(sys.argv[3], source, format="COG", creationOptions=["BIGTIFF=IF_SAFER", *QUICKEST]).Close()
else:
    for top in range(0, source.RasterYSize, 256):
        source.ReadRaster(0, top, source.RasterXSize, min(256, source.RasterYSize - top))
print(json.dumps({"name": f"GDAL {gdal.__version__}", "ms": 1000 * (time.perf_counter() - start)}))
