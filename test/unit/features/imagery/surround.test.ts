import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { findSurround } from '#main/analysis/imagery/surround';
import { maskedSource } from '#main/raster/no-data';
import { sizeAtLevel, wholeWindow } from '#main/shared/window';
import { writePicture } from '../../../support/captures';
import { field } from '../../../support/cards';
import { bandsightJson } from '../../../support/cli';
import { startEngine } from '../../../support/engine';
import { writeEnvi } from '../../../support/envi';
import { prepared } from '../../../support/prepared';
import { rectangle, syntheticSource } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';

const SIDE = 300;
const SHAPES = {
  frame: (x, y) => Math.min(x, y) < 12 || Math.max(x, y) >= SIDE - 30,
  'thin frame': (x, y) => Math.min(x, y) < 1 || Math.max(x, y) >= SIDE - 1,
  'turned frame': (x, y) => Math.abs(x - 150) + Math.abs(y - 150) > 170,
  side: (x) => x < 41,
  corner: (x, y) => x + y < 70,
  'corner block': (x, y) => x < 60 && y < 45,
  'block at the edge': (x, y) => x < 40 && y > 100 && y < 180,
};

function scene(isFill, fill, sampleType) {
  const band = (at) => (x, y) =>
    isFill(x, y) ? ([fill].flat()[at] ?? fill) : Math.round(20 + 500 * field(x, y + at));
  return syntheticSource(SIDE, SIDE, { green: band(0), red: band(1), nir: band(2) }, { sampleType });
}

test.each([
  ['frame', 0, 'uint16'],
  ['thin frame', 255, 'uint8'],
  ['turned frame', 255, 'uint8'],
  ['turned frame', 65535, 'uint16'],
  ['turned frame', [255, 0, 255], 'uint8'],
  ['side', 255, 'uint8'],
  ['corner', 0, 'uint8'],
  ['corner', -9999, 'float32'],
  ['frame', Math.fround(-3.4e38), 'float32'],
])('a %s of %s in %s is no-data, at every level', async (shape, fill, sampleType) => {
  const source = scene(SHAPES[shape], fill, sampleType);
  const noData = await findSurround(source);
  expect(noData.fill).toEqual(fill);
  const masked = maskedSource(source, noData);
  const [plane] = await masked.read(wholeWindow(source.info), 0, [1]);
  expect(
    plane.findIndex((value, at) => Number.isNaN(value) !== SHAPES[shape](at % SIDE, Math.floor(at / SIDE))),
  ).toBe(-1);
  if (shape === 'thin frame') return;
  const [coarse] = await masked.read(wholeWindow(sizeAtLevel(source.info, 2)), 2, [1]);
  expect(coarse.filter((value) => value < 40 || value > 200)).toHaveLength(0);
});

test.each([
  ['a saturated roof in a corner', 'corner block', 255],
  ['a saturated roof at the edge', 'block at the edge', 255],
  ['calm water along a side', 'side', [30, 20, 0]],
  ['calm water in a corner', 'corner', 12],
])('%s is no surround', async (_, shape, fill) =>
  expect(await findSurround(scene(SHAPES[shape], fill, 'uint8'))).toBeNull(),
);

test('nor is a flat background around one thing, or shade that fades to black', async () => {
  expect(await findSurround(scene((x, y) => Math.hypot(x - 150, y - 150) > 25, 0, 'uint8'))).toBeNull();
  const fading = (x, y) => Math.max(0, Math.round((x - 60) * 2 * field(x, y)));
  expect(
    await findSurround(syntheticSource(SIDE, SIDE, { red: fading, nir: fading }, { sampleType: 'uint8' })),
  ).toBeNull();
});

test.each([
  ['only the thermal band', 'lwir', 'side', 'none', [null, null, 0]],
  ['more of the thermal band than of the rest', 'lwir', 'turned frame', 'corner', 0],
  ['only near-infrared', 'nir', 'turned frame', 'none', [null, null, 0]],
])('zeros around %s are no-data there alone', async (_, name, shape, shared, fill) => {
  const band = (isFill) => (x, y) => (isFill?.(x, y) ? 0 : Math.round(2000 + 5e4 * field(x, y)));
  const bands = { green: band(SHAPES[shared]), red: band(SHAPES[shared]), [name]: band(SHAPES[shape]) };
  const source = syntheticSource(SIDE, SIDE, bands, { sampleType: 'uint16' });
  const noData = await findSurround(source);
  expect(noData.fill).toEqual(fill);
  const read = (from) => from.read(wholeWindow(source.info), 0, [0, 2]);
  const [stored, masked] = [await read(source), await read(maskedSource(source, noData))];
  expect(
    masked.map((plane, band) =>
      plane.findIndex((value, at) => Number.isNaN(value) !== (stored[band][at] === 0)),
    ),
  ).toEqual([-1, -1]);
});

test('water that is clipped to zero in near-infrared alone is no surround', async () => {
  const green = (x, y) => Math.round(5e4 * field(x, y));
  const nir = (x, y) => (SHAPES.side(x) ? 0 : green(x, y));
  expect(
    await findSurround(syntheticSource(SIDE, SIDE, { green, nir }, { sampleType: 'uint16' })),
  ).toBeNull();
});

test('a black surround is found in a TIFF that is compressed as JPEG', async () => {
  const [png, tif] = ['a.png', 'a.tif'].map((name) => join(scratchFolder(), name));
  const grey = (x, y) => (SHAPES['turned frame'](x, y) ? 0 : 40 + 400 * field(x, y));
  await writePicture(png, (x, y) => Array(3).fill(grey(x, y)), { side: SIDE });
  await sharp(png).tiff({ compression: 'jpeg', quality: 75 }).toFile(tif);
  const [{ at, preparation }] = (await prepared(tif)).scenes;
  expect([at('red', 60, 60), preparation.noData.tolerance]).toEqual([Number.NaN, 10]);
});

test.each(['png', 'jpg'])('a white car inside a white surround stays, in a %s', async (ending) => {
  const path = join(scratchFolder(), `a.${ending}`);
  const isWhite = (x, y) => SHAPES['turned frame'](x, y) || (Math.abs(x - 150) < 9 && Math.abs(y - 150) < 5);
  await writePicture(path, (x, y) => Array(3).fill(isWhite(x, y) ? 255 : 500 * field(x, y)), { side: SIDE });
  const [{ at }] = (await prepared(path)).scenes;
  expect([at('red', 150, 150), at('red', 60, 60)]).toEqual([expect.closeTo(255, -1), Number.NaN]);
});

test('an undeclared surround grades as a declared one, is told by info, and can be set in the band table', async () => {
  const folder = scratchFolder();
  const source = scene(SHAPES.frame, 0, 'uint16');
  const path = await writeEnvi(join(folder, 'a.img'), source);
  const declared = await writeEnvi(join(folder, 'b.img'), scene(SHAPES.frame, Number.NaN, 'float32'));
  const targets = join(folder, 'targets.json');
  const annotation = { image_id: 1, category_id: 1, segmentation: [rectangle(20, 20, 14, 14).flat(3)] };
  const tvi = async (imagery) => {
    const images = [{ id: 1, file_name: imagery, width: SIDE, height: SIDE }];
    writeFileSync(
      targets,
      JSON.stringify({ images, categories: [{ id: 1, name: 'net' }], annotations: [annotation] }),
    );
    return (await bandsightJson(['tvi', imagery, '--targets', targets])).scenes[0].targets;
  };
  expect(await tvi(path)).toEqual(await tvi(declared));
  expect((await bandsightJson(['info', path])).scenes).toMatchObject([
    { surround: 0, bands: { 0: { validPixels: SIDE ** 2 } } },
  ]);

  const { api, done } = await startEngine();
  await done('scenes/import', { path });
  const corner = async () => (await api(`layers/${(await api('scenes/1')).layer.id}/pixel?x=2&y=2`))[0];
  expect(await corner()).toBeNull();
  await api('scenes/1/no-data', { fill: null }, 'PUT');
  expect(await corner()).toBe(0);
  await api('scenes/1/no-data', { fill: 0 }, 'PUT');
  expect(await corner()).toBeNull();
});
