import { describe, expect, test } from 'vitest';
import { bandStatistics } from '#main/raster/band-statistics';
import { readOverview } from '#main/raster/histogram';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { NO_SHARED, onRealData, reference, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('rasters as GDAL reads them'), () => {
  test.each(Object.entries<Record<string, never>>(reference('raster-facts.json')))(
    '%s',
    async (path, facts) => {
      const source = await openSource(describeFile(sharedData(path)));
      const { width, height, epsg, transform, bands } = source.info;
      expect({ width, height, epsg }).toEqual({ width: facts.width, height: facts.height, epsg: facts.epsg });
      expect(transform?.map((term) => term + 0) ?? null).toEqual(
        facts.transform?.map((term) => term + 0) ?? null,
      );
      const found = await bandStatistics(source, [...bands.keys()]);
      expect(found).toHaveLength(facts.bands.length);
      for (const [band, { mean, ...exact }] of facts.bands.entries()) {
        if (!facts.lossy) expect(found[band]).toMatchObject(exact);
        if (mean === null) expect(found[band].mean).toBeNull();
        else
          expect(Math.abs(found[band].mean - mean)).toBeLessThanOrEqual(
            Math.abs(mean) * (facts.lossy ? 0.01 : 1e-12),
          );
      }
      const overview = await readOverview(source, [0], 32);
      expect(overview.planes[0]).toHaveLength(overview.width * overview.height);
    },
    30_000,
  );
});
