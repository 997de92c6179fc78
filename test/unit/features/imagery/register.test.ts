import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkRegister } from '#main/analysis/imagery/check-register';
import { importScenes } from '#main/features/imagery/in-project/import-imagery';
import { findScenes } from '#main/formats/captures/find-scenes';
import { describeFiles } from '#main/formats/file-set';
import { seededRandom } from '#main/shared/random';
import { writePicture } from '../../../support/captures';
import { field, writeBandFile, writeCapture } from '../../../support/cards';
import { bandsightJson } from '../../../support/cli';
import { startEngine } from '../../../support/engine';
import { meanError, prepared } from '../../../support/prepared';
import { rectangle, syntheticSource } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';

const radiance = (x, y) => field(x, y) / Math.PI;

test('each capture of a flight is aligned from a sample, though its offsets differ with height', async () => {
  const card = scratchFolder();
  const parallax = [0, 0, 2, 0, -14, 0];
  for (const [number, px] of parallax.entries())
    writeCapture(card, number, (x, y, band) => field(x + 50 * number + (band === 'NIR' ? px : 0), y));
  const { scenes, warnings } = await prepared(card);
  for (const [number, scene] of scenes.entries())
    for (const band of ['blue', 'nir'])
      expect(meanError(scene, band, (x, y) => radiance(x + 50 * number, y))).toBeLessThan(0.001);
  expect(warnings).toEqual([]);
});

test('a band that cannot be matched takes its offset from the flight, or is left out and named', async () => {
  const random = seededRandom(1);
  const blind = (x, y, band) => (band === 'NIR' ? 0.2 + 0.02 * random() : field(x, y));
  const card = scratchFolder();
  writeCapture(card, 0, blind);
  const alone = await prepared(card);
  expect(alone.scenes[0].info.bands.map(({ bad }) => bad)).toEqual([false, false, false, true]);
  expect(alone.warnings).toEqual([expect.stringMatching(/NIR could not be matched.*left out/)]);

  writeCapture(card, 1, field);
  const { scenes, warnings } = await prepared(card);
  const { warps } = scenes[0].preparation.alignment;
  expect([warps[3][2], warps[3][5]]).toEqual([expect.closeTo(-3, 0), expect.closeTo(-6, 0)]);
  expect(warnings).toEqual([expect.stringContaining('offset from the rest of the flight')]);
  const written = await bandsightJson(['align', card, '--out', scratchFolder()]);
  expect(written.scenes[0].bands[3].offset).toEqual([expect.closeTo(-3, 0), expect.closeTo(-6, 0)]);
});

test('where no two bands match, only one that shows the ground is kept, and even ground loses none', async () => {
  const random = seededRandom(2);
  const badBands = async (reflectanceAt) => {
    const card = scratchFolder();
    writeCapture(card, 0, reflectanceAt);
    const [{ info }] = (await prepared(card)).scenes;
    return info.bands.filter(({ bad }) => bad).map(({ name }) => name);
  };
  const isBright = (x, y, band) => (band === 'Green' && x < 12) || (band === 'NIR' && y > 130);
  expect(await badBands((...place) => (isBright(...place) ? 0.4 : 0.2 + 0.02 * random()))).toEqual(['nir']);
  expect(await badBands(() => 0.2 + 0.02 * random())).toEqual([]);
});

test.each([
  ['a RedEdge-P’s panchromatic lens', 'Panchro', { width: 324, height: 272 }, 1.87],
  ['an Altum’s thermal lens', 'LWIR', { width: 64, height: 48 }, 0.28],
])('%s is laid on the bands by its focal length', async (_, BandName, size, zoom) => {
  const card = scratchFolder();
  const scale = BandName === 'LWIR' ? 2 : 1;
  const truth = (x, y) => field(x / scale, y / scale);
  const grid = { width: 192 * scale, height: 144 * scale };
  const lens = (name, focal) => ({
    BandName: name,
    CaptureId: 'a',
    PerspectiveFocalLength: focal,
    IsNormalized: 1,
  });
  for (const [at, name] of ['Blue', 'Green', 'Red'].entries())
    writeBandFile(join(card, `IMG_0001_${at + 1}.tif`), (x, y) => 5e4 * truth(x, y), {
      ...grid,
      xmp: lens(name, 200 * scale),
    });
  const seen = (place, side, gridSide) => ((place + 0.5 - side / 2) / zoom) * scale + gridSide / 2 - 0.5;
  const countAt = (x, y) =>
    5e4 * truth(seen(x, size.width, grid.width) + 5, seen(y, size.height, grid.height) - 3);
  writeBandFile(join(card, 'IMG_0001_6.tif'), countAt, { ...size, xmp: lens(BandName, 200 * zoom) });
  const [scene] = (await prepared(card)).scenes;
  expect(scene.info).toMatchObject({ ...grid, bands: [{}, {}, {}, { bad: false }] });
  expect(meanError(scene, scene.info.bands[3].name, (x, y) => 5e4 * truth(x, y)) / 5e4).toBeLessThan(
    BandName === 'LWIR' ? 0.03 : 0.008,
  );
});

const isCar = (x, y) => x >= 70 && x < 90 && y >= 60 && y < 74;
const withCar = (x, y) => (isCar(x, y) ? 250 : 500 * field(x, y));

/** A labelled capture, with each band moved by so many pixels from where the label is. */
async function labelledCapture(shifts) {
  const folder = scratchFolder();
  for (const [band, px] of Object.entries(shifts))
    await writePicture(join(folder, `${band}.png`), (x, y) => (px === null ? 80 : withCar(x + px, y - px)), {
      side: 160,
    });
  await writePicture(join(folder, 'label.png'), (x, y) => (isCar(x, y) ? [255, 0, 0] : [0, 0, 0]), {
    side: 160,
  });
  writeFileSync(join(folder, 'labels.yaml'), 'car: [255, 0, 0]');
  return prepared(folder);
}

test.each([
  ['one band', { green: 0, red: 0, nir: 5, lwir: null }],
  ['green', { green: 5, red: 0, nir: 0, lwir: null }],
  ['all bands but the one that the labels fit', { green: 5, red: 5, nir: 0, lwir: null }],
])('a labelled capture with %s out of register is corrected to its labels', async (_, shifts) => {
  const { scenes, warnings } = await labelledCapture(shifts);
  for (const band of ['green', 'red', 'nir']) expect(meanError(scenes[0], band, withCar)).toBeLessThan(1);
  expect([scenes[0].at('lwir', 0, 0), scenes[0].info.bands[3].bad]).toEqual([80, false]);
  expect(warnings).toEqual([expect.stringMatching(/by 7.1 px.* are corrected/)]);
});

test('bands within 1.5 px stay as they are stored', async () => {
  const { scenes, warnings } = await labelledCapture({ green: 0, red: 1, nir: 0 });
  expect([scenes[0].preparation.alignment, warnings]).toEqual([null, []]);
});

test('a colour picture that was stretched over its bands is set aside by a new import, and outlines follow', async () => {
  const { engine, api, done } = await startEngine();
  const card = scratchFolder();
  const shot = join(card, 'IMG_260603_100000_0001');
  const files = Object.entries({ green: 'GRE', nir: 'NIR' }).map(([role, ending]) => ({
    role,
    path: writeBandFile(`${shot}_${ending}.TIF`, (x, y) => 9e4 * field(x, y), { width: 64, height: 64 }),
  }));
  await writePicture(`${shot}_RGB.JPG`, () => [9, 9, 9], { side: 128 });
  const [found] = (await findScenes(card)).scenes;
  const source = describeFiles([{ role: 'vis', path: `${shot}_RGB.JPG` }, ...files], {
    gsd: null,
    bandNames: null,
  });
  await importScenes(engine.project, [{ ...found, beside: [], source }], 'as format 1 did', engine.work);
  await api('targets/1', {
    remove: [],
    save: [{ className: 'net', note: '', outline: rectangle(40, 60, 20, 20) }],
  });
  await done('scenes/import', { path: card });
  expect(await api('scenes/1')).toMatchObject({
    layer: { width: 64 },
    preparation: { beside: ['IMG_260603_100000_0001_RGB.JPG'] },
    targets: [{ outline: rectangle(20, 30, 10, 10) }],
  });
});

test.each([
  ['beside a thing that all bands show', 300],
  ['with nothing else in sight', 0],
])('a thing in one band is not laid on a lookalike in another, %s', async (_, shared) => {
  const random = seededRandom(3);
  const square = (x, y, corner) => Number(Math.min(x, y) >= corner && Math.max(x, y) < corner + 10);
  const ground = () => 1000 + 150 * random();
  const source = syntheticSource(100, 100, {
    green: (x, y) => ground() + 300 * square(x, y, 30),
    nir: (x, y) => ground() + shared * square(x, y, 30) - 700 * square(x, y, 43),
  });
  expect((await checkRegister(source)).flatMap(({ offset }) => offset)).toEqual([0, 0, 0, 0]);
});
