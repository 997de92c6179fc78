import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rasterise } from '#main/raster/mask';
import { attributeOf } from '#main/raster/outline-choice';
import { readFeatures } from '#main/raster/read-features';
import { encodeFeatures, placeFeatures } from '#main/raster/write-features';
import { wholeWindow } from '#main/shared/window';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const info = {
  width: 99,
  height: 80,
  bands: [],
  gsd: 0.1,
  epsg: 32632,
  transform: [691000, 0.1, 0, 5330000, 0, -0.1],
};
const outline = [
  [rectangle(10, 10, 30, 20)[0][0], rectangle(15, 15, 5, 5)[0][0]],
  ...rectangle(50, 50, 4, 4),
];
const placed = placeFeatures([{ outline, properties: { class: '<b>nét', tvi: 0.25 } }], info);
const pixels = (shape) => rasterise(shape, wholeWindow(info)).cells.reduce((sum, cell) => sum + cell);

test.each(['geojson', 'zip', 'gpkg'])('holes, parts and names survive %s', async (format) => {
  const path = join(scratchFolder(), `targets.${format}`);
  writeFileSync(path, await encodeFeatures(placed, format));
  const { features } = await readFeatures(path, info);
  expect(pixels(features[0].outline)).toBe(591);
  expect([attributeOf(features[0], 'CLASS'), features[0].properties.tvi]).toEqual(['<b>nét', 0.25]);
  await expect(readFeatures(path, { ...info, epsg: 32633 })).rejects.toThrow(/EPSG:4326.*EPSG:32633/);
});

test('names stay text in KML', async () =>
  expect(String(await encodeFeatures(placed, 'kml'))).toContain('<name>&lt;b&gt;nét</name>'));
