import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openRasterFile } from '#main/formats/raster-file';
import { readFeatures } from '#main/raster/read-features';
import { rectangle } from '../support/rasters';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('outlines on their rasters'), () => {
  test('WGS 84 points fall where GDAL puts them in UTM', async () => {
    // The points lie east of every crop, so the grid of one is carried on to reach them.
    const { info } = await openRasterFile(sharedData('drone-orthos/plantcv/gray.tif'));
    const points = sharedData('drone-orthos/plantcv/epsg4326points.geojson');
    await expect(readFeatures(points, info)).rejects.toThrow(/EPSG:4326.*EPSG:32615/);
    const { features } = await readFeatures(points, { ...info, width: 3000, height: 3000 });
    const [left, across, , top, , down] = info.transform;
    expect(features[0].outline[0][0][0]).toEqual(
      [(720612.239722 - left) / across, (4302957.431974 - top) / down].map(Math.floor),
    );
  });

  test('a WGS 84 outline lands on the pixels that GDAL took it from', async () => {
    const { info } = await openRasterFile(sharedData('drone-orthos/plantcv/rgb.tif'));
    const ring = [
      [-90.4626735781143, 38.8476470839249],
      [-90.4626608993989, 38.8476468083339],
      [-90.4626611102272, 38.8476408770035],
      [-90.4626737889416, 38.8476411525944],
    ];
    const path = join(scratchFolder(), 'plot.geojson');
    writeFileSync(path, JSON.stringify({ type: 'Polygon', coordinates: [ring] }));
    const { features } = await readFeatures(path, info);
    expect(features[0].outline.flat(3)).toEqual(
      rectangle(50, 60, 50, 30)
        .flat(3)
        .map((at) => expect.closeTo(at, 2)),
    );
  });

  test.each([
    ['drone-orthos/plantcv/square_crop_with_plotname.geojson', 'drone-orthos/plantcv/rgb.tif', 2],
    ['landsat-chiapas/training_data.shp', 'landsat-chiapas/training_data.gtif', 30],
  ])('%s', async (vector, raster, atLeast) => {
    const { features, warnings } = await readFeatures(
      sharedData(vector),
      (await openRasterFile(sharedData(raster))).info,
    );
    expect(features.length).toBeGreaterThanOrEqual(atLeast);
    expect(warnings).toEqual([]);
  });
});
