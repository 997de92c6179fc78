import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planCapture, SAMPLE_CARD } from '#main/sample/card-plan';
import { opticsOf } from '#main/shared/flights/lens';
import { georeferenceOfCapture } from '#main/shared/flights/placement';
import { gimbalCamera } from '#main/shared/flights/rotation';
import { metresFrom } from '#main/shared/georeference';
import { bandsight, bandsightJson } from '../../../support/cli';
import { scratchFolder } from '../../../support/scratch';
import { syntheticCard, truthOf } from '../../../support/surveyed-cards';

test('`place` locates the rows of a table, in whichever band’s file, and names those that it cannot', async () => {
  const { plan, folder } = await syntheticCard({ bands: 2, lines: 2, perLine: 3 });
  const [table, out] = ['points.csv', 'footprints.geojson'].map((name) => join(scratchFolder(), name));
  // The red lens looks aside by 0.011 and −0.006 of the picture's width.
  const rows = [
    'a;IMG_0002_1.tif;100,5;80',
    'b;card\\img_0002_2.TIF;104,02;78,08',
    'c;IMG_0099_1.tif;1;1',
    'd;IMG_0002_1.tif;999;1',
  ];
  writeFileSync(table, ['Survey points', '', 'Name;File;X (px);Y (px)', ...rows].join('\r\n'));
  const { scenes, points, warnings } = await bandsightJson([
    'place',
    folder,
    '--points',
    table,
    '--export',
    out,
    '--threads',
    '1',
  ]);
  const [green, red] = points.map(({ longitude, latitude }) => [longitude, latitude]);
  expect(Math.hypot(...metresFrom(truthOf(plan, 'IMG_0002').toLonLat([100.5, 80]), green))).toBeLessThan(
    points[0].errorM,
  );
  expect(Math.hypot(...metresFrom(green, red))).toBeLessThan(0.1);
  expect(points[0].mgrs).toMatch(/^32U PV \d{5} \d{5}$/);
  expect(points.slice(2)).toEqual(
    Array(2).fill({ longitude: null, latitude: null, errorM: null, mgrs: null }),
  );
  expect(warnings.join('\n')).toMatch(
    /line 7: the point is not within[\s\S]*line 6: the imagery has no sound file named IMG_0099_1/,
  );
  const { features } = JSON.parse(readFileSync(out, 'utf8'));
  expect(features.map(({ properties }) => properties.errorM)).toEqual(scenes.map(({ errorM }) => errorM));

  const refused = await bandsight(['place', folder, '--points', table, '--export', 'footprints.txt']);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('.geojson')]);
});

test('a point in a file that one folder lacks is not put in its namesake from another', async () => {
  const { folder } = await syntheticCard({ lines: 1, perLine: 2 });
  for (const [name, part] of [
    ['IMG_0001_1.tif', '000'],
    ['IMG_0002_1.tif', '001'],
  ]) {
    mkdirSync(join(folder, part));
    renameSync(join(folder, name), join(folder, part, name));
  }
  const table = join(scratchFolder(), 'points.csv');
  writeFileSync(table, 'file,x,y\n000/IMG_0001_1.tif,9,9\n001/IMG_0001_1.tif,9,9');
  const { points } = await bandsightJson(['place', folder, '--points', table, '--threads', '1']);
  expect(points.map(({ longitude }) => longitude)).toEqual([expect.any(Number), null]);
});

const LENS = { width: 1600, height: 1300, centre: [808, 652], correction: [0, 0, 0, 0, 0] };
const BARREL = {
  ...LENS,
  kind: 'perspective',
  focalPx: 1940,
  distortion: [-0.406, 0.331, -0.316, 0.0013, -0.0021],
};
const FISHEYE = { ...LENS, kind: 'fisheye', focalPx: 1330, distortion: [0, -0.137] };

// By OpenCV's projectPoints and fisheye.projectPoints, whose k1 is −0.137 / (π/2)².
test.each([
  [BARREL, [1440.1406, 200.3992]],
  [FISHEYE, [1243.5847, 340.868]],
])('a $kind lens puts a ray where OpenCV does', (lens, pixel) => {
  expect(opticsOf(lens).toPixel([0.35, -0.25])).toEqual(pixel.map((value) => expect.closeTo(value, 3)));
});

test('a pixel comes back from the ground, and no place outside a capture falls inside it', () => {
  const { truth } = planCapture({ ...SAMPLE_CARD, reliefM: 2 }, 1);
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.constantFrom(BARREL, FISHEYE), share, share, share, share, (lens, x, y, turn, tilt) => {
      const { toLonLat, fromLonLat } = georeferenceOfCapture({
        ...truth,
        lens,
        rotation: gimbalCamera(360 * turn, -90 + 15 * tilt, 0),
      });
      const pixel = [x * lens.width, y * lens.height];
      expect(fromLonLat(toLonLat(pixel))).toEqual(pixel.map((value) => expect.closeTo(value, 2)));
      // From 120 m to 15 km away.
      const reach = 0.0011 * 120 ** x;
      const [right, down] = fromLonLat([
        truth.origin[0] + 1.5 * reach * Math.cos(7 * y),
        truth.origin[1] + reach * Math.sin(7 * y),
      ]);
      expect(right > 0 && right < lens.width && down > 0 && down < lens.height).toBe(false);
    }),
  );
});
