import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { nameFile } from '#main/formats/captures/file-names';
import { findScenes } from '#main/formats/captures/find-scenes';
import { readLabelPalette } from '#main/formats/captures/label-palette';
import { readLabelMask } from '#main/raster/label-mask';
import { openFiles } from '#main/raster/open-files';
import { inTarget, SIDE, writePicture } from '../../support/captures';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const firstPixels = async (scene) => {
  const source = await openFiles(scene.source.settings);
  const planes = await source.read({ x: 0, y: 0, width: 1, height: 1 }, 0, [...source.info.bands.keys()]);
  return Object.fromEntries(source.info.bands.map(({ name }, band) => [name, planes[band][0]]));
};

it.each([
  ['a_NIR.png', 'a', 'nir'],
  ['a near-infrared.PNG', 'a', 'nir'],
  ['a_1_Red edge.png', 'a_1', 'eir'],
  ['RE.png', '', 'eir'],
  ['Thermal_07.jpg', '07', 'lwir'],
  ['grey_green_netir_0_red.png', 'grey_green_netir_0', 'red'],
  ['prairie.png', 'prairie', null],
])('reads %s as capture "%s", band %s', (path, capture, role) =>
  expect(nameFile(path)).toEqual({ path, capture, role }),
);

it('reads a folder of bands at full depth, whatever else lies in it', async () => {
  const folder = join(scratchFolder(), 'Vol d’été');
  await writePicture(join(folder, 'Thermal.PNG'), () => 29815, { deep: true });
  await writePicture(join(folder, 'Nir.jpg'), () => 200);
  await writePicture(join(folder, 'red.png'), () => [4095, 0], { deep: true });
  await writePicture(join(folder, 'green.png'), () => [300, 65535], { deep: true });
  await writePicture(join(folder, 'vis.png'), () => [10, 200, 30]);
  for (const clutter of ['Thumbs.db', '._Nir.jpg']) writeFileSync(join(folder, clutter), 'x');
  const { scenes, warnings } = await findScenes(folder);
  expect([scenes.map(({ name }) => name), warnings]).toEqual([['Vol d’été'], []]);
  expect(await firstPixels(scenes[0])).toEqual({
    vis: 124,
    'vis.red': 10,
    'vis.green': 200,
    'vis.blue': 30,
    green: 300,
    red: Number.NaN,
    nir: 200,
    lwir: 29815,
  });
});

it('numbers unnamed bands in file order, unless they are given names', async () => {
  const folder = scratchFolder();
  for (const number of [1, 2, 10]) await writePicture(join(folder, `band${number}.png`), () => number);
  expect(await firstPixels((await findScenes(folder)).scenes[0])).toEqual({ b1: 1, b2: 2, b3: 10 });
  expect(
    await firstPixels((await findScenes(folder, { bands: ['Red', 'RedEdge', 'uv'] })).scenes[0]),
  ).toEqual({ red: 1, eir: 2, uv: 10 });
  await expect(firstPixels((await findScenes(folder, { bands: ['red'] })).scenes[0])).rejects.toThrow(
    '1 band names were given for 3',
  );
});

it('takes flight, season, area, date and scale from a MUDCAD-X tree', async () => {
  const dataset = join(scratchFolder(), 'dataset');
  const name = 'autumn/2022-11-03/range/B/4/east/12';
  for (const band of ['nir', 'label']) await writePicture(join(dataset, name, `${band}.png`), () => 0);
  writeFileSync(join(dataset, 'gsd.yaml'), 'gsd: 0.1');
  writeFileSync(join(dataset, 'labels_rgb.yaml'), 'categories: {turf: [1, 2, 3]}');
  expect((await findScenes(dataset)).scenes).toMatchObject([
    {
      name,
      season: 'autumn',
      area: 'B',
      flight: '2022-11-03 range B 4',
      capturedAt: '2022-11-03',
      source: { settings: { gsd: 0.1 } },
      palettePath: join(dataset, 'labels_rgb.yaml'),
    },
  ]);
});

it.each([
  ['RGB', [255, 204, 51], [0, 0, 0], {}],
  ['RGBA', [255, 204, 51, 255], [9, 9, 9, 0], {}],
  ['palette', [255, 204, 51], [0, 0, 0], { palette: true }],
  ['grey', 202, 0, {}],
])('finds the same target in a mask saved as %s', async (_, colour, background, png) => {
  const [mask, palette] = ['mask.png', 'labels.yaml'].map((name) => join(scratchFolder(), name));
  await writePicture(mask, (x, y) => (inTarget(x, y) || (x === 30 && y < 4) ? colour : background), { png });
  writeFileSync(palette, 'car: [255, 204, 51]');
  const { targets, warnings } = await readLabelMask(mask, palette, { width: SIDE, height: SIDE });
  expect(targets.map(({ className }) => className)).toEqual(['car']);
  expect(new Set(targets[0].outline.flat(2).map(String))).toEqual(
    new Set(rectangle(8, 10, 6, 5).flat(2).map(String)),
  );
  expect(warnings).toEqual([`${mask}: 1 fragment under 5 px, left as background.`]);
});

it.each([
  '\ufeffcar:\r\n  - 255\r\n  - 204\r\n  - 51\r\n',
  'Categories:\n  car: "#FFCC33"',
  'car: 255, 204, 51',
  '{"car": ["255", "204", "51"]}',
])('reads the label file %j', async (text) => {
  const path = join(scratchFolder(), 'labels.yaml');
  writeFileSync(path, text);
  expect([...(await readLabelPalette(path))]).toEqual([[0xffcc33, 'car']]);
});
