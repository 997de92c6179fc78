import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assessTable } from '#main/analysis/classification/assess';
import { trainModel } from '#main/analysis/classification/train-model';
import { RASTER_SIDECAR } from '#main/formats/sidecars';
import { refuseOverwrite } from '#main/scenes/source-files';
import { DEFAULT_CLASSIFY, NO_FINISH } from '#main/shared/classification/classification';
import { bandsight } from '../../../support/cli';
import { rectangle, syntheticSource } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';

/** A tiny ENVI scene of two bands, and rules for it. */
function inputs() {
  const folder = scratchFolder();
  const [scene, header, rules] = ['scene.img', 'scene.hdr', 'rules.txt'].map((name) => join(folder, name));
  writeFileSync(
    scene,
    Uint8Array.from({ length: 128 }, (_, at) => at),
  );
  writeFileSync(header, 'ENVI\nsamples = 8\nlines = 8\nbands = 2\ndata type = 1\ninterleave = bsq\n');
  writeFileSync(rules, 'low: b1 < 30\n');
  return { folder, scene, header, rules };
}

test('outputs may not name each other, and nothing is written', async () => {
  const { folder, scene, rules } = inputs();
  const out = join(folder, 'map.tif');
  const result = await bandsight(['classify', scene, '--rules', rules, '--out', out, '--confidence', out]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('two outputs') });
  expect(existsSync(out)).toBe(false);
});

test('no output replaces the imagery or its header', async () => {
  const { scene, header } = inputs();
  const before = [scene, header].map((path) => readFileSync(path));
  for (const args of [
    ['tvi', scene, '--csv', scene],
    ['grade', scene, '--csv', scene],
    ['calc', scene, '--expr', 'b1', '--out', header],
  ])
    expect(await bandsight(args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('one of the inputs'),
    });
  expect([scene, header].map((path) => readFileSync(path))).toEqual(before);
});

test('the parts of a Shapefile are inputs too', () => {
  const { folder, rules } = inputs();
  for (const name of ['a.shp', 'a.dbf', 'b.dbf']) copyFileSync(rules, join(folder, name));
  expect(() => refuseOverwrite(join(folder, 'a.dbf'), [join(folder, 'a.shp')])).toThrow('one of the inputs');
  expect(() => refuseOverwrite(join(folder, 'b.dbf'), [join(folder, 'a.shp')])).not.toThrow();
});

test('every spelling of a world file is a sidecar, and so travels with a project', () => {
  const names = ['tfw', 'tifw', 'gfw', 'gtifw', 'pgw', 'pngw', 'jgw', 'jpgw', 'JPEGW'].map(
    (end) => `a.${end}`,
  );
  expect(names.filter((name) => !RASTER_SIDECAR.test(name))).toEqual([]);
});

test('a saved model refuses options that it would ignore', async () => {
  const result = await bandsight(['classify', 'a.tif', '--model', 'a', '--training', 'b', '--out', 'c.tif']);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot be used with') });
});

test('rules are judged on regions whose classes differ only in letter case', async () => {
  const { heldOut } = await trainModel(syntheticSource(8, 8, { red: (x) => x }), {
    regions: [{ className: 'water', outline: rectangle(0, 0, 3, 8) }],
    settings: { ...DEFAULT_CLASSIFY, method: 'rules', rules: [{ className: 'Water', condition: 'red < 4' }] },
    finish: NO_FINISH,
    colours: {},
  });
  expect(heldOut?.accuracy.overall).toBe(1);
});

test('an accuracy needs a sure match of classes', () => {
  const assess = (reference, names, codes?) =>
    assessTable(
      new Map([
        [reference, new Map([[2, 5]])],
        ['road', new Map([[1, 5]])],
      ]),
      names,
      codes,
    ).overall;
  expect(assess('Forest', ['', 'road', 'forest'])).toBe(1);
  expect(() => assess('2', ['', 'road', 'forest'])).toThrow('2 cannot be matched with the map’s forest (2)');
  expect(() => assess('wood', ['', 'road', 'forest'])).toThrow('--codes "wood=2"');
  expect(() => assess('forest', [])).toThrow('forest, road cannot be matched');
  expect(assess('wood', ['', 'road', 'forest'], [['wood', 2]])).toBe(1);
  expect(assess('wood', ['', 'road', 'forest'], [['wood', null]])).toBe(0.5);
  expect(assess('2', [], [['road', 1]])).toBe(1);
});
