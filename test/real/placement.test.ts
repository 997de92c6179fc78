import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readPoseTags } from '#main/formats/cameras/pose-tags';
import { metresFrom } from '#main/shared/georeference';
import { groupBy } from '#main/shared/group-by';
import { median } from '#main/shared/median';
import { quantile } from '#main/shared/quantile';
import { bandsightJson } from '../support/cli';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('placement'), () => {
  test.each([
    ['garfield', 12],
    ['brighton', 18],
  ])('%s lies where COLMAP puts it', async (card, count) => {
    const table = sharedData(`../reference/${card}-ground-points.csv`);
    const { scenes, points } = await bandsightJson(['place', sharedData(`cards/${card}`), '--points', table]);
    expect(scenes.map(({ placedBy }) => placedBy)).toEqual(Array(count).fill('matching'));
    expect(Math.max(...scenes.map(({ errorM }) => errorM))).toBeLessThanOrEqual(4);

    const rows = readFileSync(table, 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(','));
    const misses = rows.map((row, at) =>
      metresFrom([Number(row[4]), Number(row[5])], [points[at].longitude, points[at].latitude]),
    );
    const errors = misses.map((miss) => Math.hypot(...miss));
    expect(median(errors)).toBeLessThan(1.5);
    expect(errors.filter((error, at) => error <= points[at].errorM).length / errors.length).toBeGreaterThan(
      0.9,
    );
    const fromMeans = [...groupBy(misses, (_, at) => rows[at][0]).values()].flatMap((views) => {
      const mean = [0, 1].map((axis) => views.reduce((sum, view) => sum + view[axis], 0) / views.length);
      return views.map(([east, north]) => Math.hypot(east - mean[0], north - mean[1]));
    });
    expect(quantile(fromMeans, 0.9)).toBeLessThan(0.3);
  });

  // The right values are as ExifTool reads them.
  test.each([
    ['micasense-raw/IMG_0001_2.tif', [1280, 960], -21.111, 1444.7, [639.32, 488.02], 174.527],
    [
      'cards/garfield/early/IMG_161122_163239_0001_GRE.TIF',
      [1280, 960],
      326.721,
      1067.5,
      [663.45, 467.98],
      348.241,
    ],
    ['cards/brighton/DJI_0025.JPG', [4000, 2250], -132, 2311.1, [2000, 1125], 198.509],
  ])('the pose tags of %s', async (path, [width, height], yaw, focalPx, centre, altitude) => {
    expect(await readPoseTags(sharedData(path), { width, height })).toMatchObject({
      yaw: expect.closeTo(yaw, 2),
      fix: { altitude },
      lens: { focalPx: expect.closeTo(focalPx, 1), centre: centre.map((value) => expect.closeTo(value, 1)) },
    });
  });
});
