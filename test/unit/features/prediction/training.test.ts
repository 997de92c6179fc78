import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodePredictor } from '#main/analysis/prediction/model-file';
import { startImport } from '#main/features/imagery/in-project/import-imagery';
import { InputError } from '#main/shared/input-error';
import { writeFlight, writePicture, writeTrainingFlight } from '../../../support/captures';
import { bandsight, bandsightJson } from '../../../support/cli';
import { startEngine } from '../../../support/engine';
import { scratchFolder } from '../../../support/scratch';

const QUICK = ['--grid', 'paper'];
const SLOW = { timeout: 90_000 };

const flight = (sites) => writeTrainingFlight(scratchFolder(), sites);

test('a seed gives one model on any number of threads, and damage to it is refused', SLOW, async () => {
  const folder = await flight(['wood', 'heath', 'moor']);
  const [one, three] = ['1', '3'].map((threads) => join(folder, `${threads}.bsmodel`));
  await bandsightJson(['train', folder, ...QUICK, '--out', one, '--threads', '1']);
  await bandsightJson(['train', folder, ...QUICK, '--out', three, '--threads', '3']);
  const bytes = readFileSync(one);
  expect(bytes.equals(readFileSync(three))).toBe(true);
  expect((await bandsightJson(['recommend', folder, '--model', one])).scenes[0].bands[0]).toBe('nir');

  const other = scratchFolder();
  for (const band of ['vis', 'red']) await writePicture(join(other, `${band}.png`), (x) => x);
  expect((await bandsight(['recommend', other, '--model', one])).stderr).toMatch(/other bands.*green, nir/);
  expect(() => decodePredictor(bytes.subarray(0, 900), 'm')).toThrow('damaged');
  const text = gunzipSync(bytes).toString();
  expect(() =>
    decodePredictor(gzipSync(text.replace('"formatVersion":1', '"formatVersion":2')), 'm'),
  ).toThrow('format 2');
  expect(() => decodePredictor(gzipSync(text.replace(/"left":"..../, '"left":"////')), 'm')).toThrow(
    'well-formed',
  );
  fc.assert(
    fc.property(fc.integer({ min: 0, max: text.length }), fc.constantFrom(...'/9-"]'), (at, character) => {
      try {
        decodePredictor(gzipSync(text.slice(0, at) + character + text.slice(at + 1), { level: 0 }), 'm');
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  );
});

test(
  'a single site, an empty group, a constant context, no labels and an unsafe output are named',
  SLOW,
  async () => {
    const folder = await flight(['wood']);
    const train = (imagery, ...more) =>
      bandsight(['train', imagery, ...QUICK, '--out', join(folder, 'model'), ...more]);
    expect(await train(folder, '--define', 'nets=net2d')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/single site.*Group nets is left out/s),
    });
    expect((await train(folder, '--context-band', 'red')).stderr).toContain('constant');
    expect((await train(folder, '--out', join(folder, 'labels.yaml'))).stderr).toContain('not a model');
    writeFileSync(join(folder, 'grid.yaml'), 'svr: {c: [-1], epsilon: [0]}');
    expect((await train(folder, '--grid', join(folder, 'grid.yaml'))).stderr).toContain('svr.c.0');
    const bare = scratchFolder();
    await writePicture(join(bare, 'nir.png'), (x) => x);
    expect(await train(bare)).toMatchObject({ status: 2, stderr: expect.stringContaining('No targets') });
  },
);

test(
  'a cancelled run leaves earlier models, and can be resumed even after another has failed',
  SLOW,
  async () => {
    const { engine, api, job } = await startEngine();
    await startImport(engine, await flight(['wood', 'heath']));
    await engine.jobs.settled();
    const request = {
      name: 'A',
      sceneIds: (await api('scenes')).map(({ id }) => id),
      settings: { grids: 'paper' },
    };
    await job('prediction/train', request);
    const before = await api('prediction/models');
    engine.jobs.cancel((await api('prediction/train', { ...request, name: 'B' })).id);
    await engine.jobs.settled();
    expect(await api('prediction/models')).toEqual(before);
    const failing = { ...request, name: 'C', settings: { grids: 'paper', contextBand: 'red' } };
    expect((await job('prediction/train', failing)).state).toBe('failed');
    await job('prediction/train', (await api('prediction/unfinished')).request);
    expect((await api('prediction/models')).map(({ name }) => name)).toEqual(['B', 'A']);
  },
);

test('indices are ranked too, and an exported model recommends on another station', SLOW, async () => {
  const folder = await flight(['wood', 'heath']);
  const [path, exported] = ['a.bsmodel', 'b.bsmodel'].map((name) => join(scratchFolder(), name));
  const trained = await bandsightJson([
    'train',
    folder,
    ...QUICK,
    '--indices',
    '--split',
    'random',
    '--out',
    path,
  ]);
  expect(trained.bands).toEqual(['green', 'red', 'nir', 'ndvi', 'gndvi']);
  expect(trained.groups[0]).toMatchObject({
    group: 'any',
    split: 'random',
    otherSplit: { split: 'site' },
  });

  const { engine, app, api } = await startEngine();
  await startImport(engine, folder);
  await engine.jobs.settled();
  const { id } = await api('prediction/import', { path });
  const [scene] = await api('scenes');
  const { scenes } = await bandsightJson(['recommend', folder, '--model', path]);
  expect(await api(`prediction/models/${id}/recommendation?scene=${scene.id}&group=any`)).toMatchObject({
    bands: scenes.find(({ name }) => name === scene.name).bands,
    unfamiliar: false,
  });
  const file = Buffer.from(await (await app.request(`/api/prediction/models/${id}/file`)).arrayBuffer());
  expect(file.equals(readFileSync(path))).toBe(true);
  writeFileSync(exported, file.subarray(0, 900));
  await expect(api('prediction/import', { path: exported })).rejects.toThrow('damaged');
  expect(await api('prediction/models')).toHaveLength(1);

  const stripes = scratchFolder();
  for (const band of ['vis', 'red', 'green', 'nir'])
    await writePicture(join(stripes, `${band}.png`), (x) => 20 + 200 * (x % 2), { side: 600 });
  const strange = await bandsightJson(['recommend', stripes, '--model', path]);
  expect([strange.scenes[0].cells.length, strange.warnings]).toEqual([
    4,
    [expect.stringContaining('unlike')],
  ]);
  const { staticOrder } = trained.groups[0];
  expect(strange.scenes[0]).toMatchObject({ kind: 'static', bands: staticOrder });

  rmSync(join(stripes, 'green.png'));
  const [{ bands, searchBands }] = (await bandsightJson(['recommend', stripes, '--model', path])).scenes;
  expect(bands).toEqual(staticOrder.filter((band) => !['green', 'gndvi'].includes(band)));
  expect(searchBands).toEqual(bands);
});

test('each optimised index is band maths, and so a layer', SLOW, async () => {
  const { engine, api, job } = await startEngine();
  await startImport(engine, await writeFlight(scratchFolder(), ['wood_0', 'heath_0']));
  await engine.jobs.settled();
  const sceneIds = (await api('scenes')).map(({ id }) => id);
  expect(await job('indices', { sceneIds, group: 'grey' })).toMatchObject({ state: 'done' });
  const [{ linear, bestBand }] = await api('indices');
  expect(linear.test).toBeGreaterThanOrEqual(bestBand.tvi);
  for (const kind of ['linear', 'ratio', 'difference']) {
    expect(await api(`indices/layer?scene=${sceneIds[0]}&group=grey&kind=${kind}`)).toMatchObject({
      width: 32,
      bands: [{ name: 'index' }],
    });
  }
});
