import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { trainModel } from '#main/analysis/classification/train-model';
import { ResultKind } from '#main/project/results';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { mapOutline } from '#main/shared/outline';
import { marking, REGIONS, withField } from '../../support/fields';
import { syntheticSource } from '../../support/rasters';
import { meadow } from '../../support/scenes';

const recipeOf = (method, settings = {}) => ({
  ...DEFAULT_RECIPE,
  settings: { ...DEFAULT_RECIPE.settings, method, ...settings },
});

test('every result of an overwritten file is withheld with the true cause, until the file is put back', async () => {
  const { api, job, done, path } = await withField();
  await api('targets/1', marking());
  await done('detection/run', { sceneIds: [1], settings: DEFAULT_DETECTOR });
  await done('classification/scenes/1/run', recipeOf('isodata'));
  await done('detection/evaluation', {
    sceneIds: [1],
    variants: [{ label: 'Default', settings: DEFAULT_DETECTOR }],
  });
  const paths = ['visibility/scenes/1', 'grades/scenes/1', 'detection/scenes/1/candidates'];
  const before = await Promise.all(paths.map((one) => api(one)));
  const original = readFileSync(path);
  writeFileSync(path, original.with(original.length >> 1, original[original.length >> 1] ^ 1));

  const cause = 'field.img: the file has changed since its import';
  for (const one of [...paths, 'classification/scenes/1/map', 'grades/scenes/1/siting/1'])
    await expect(api(one)).rejects.toThrow(cause);
  await expect(done('findings/flights/1/export', { format: 'csv' })).rejects.toThrow(cause);
  expect((await api('grades/assets', { sceneIds: [1] })).assets).toMatchObject([
    { now: null, views: [{ graded: { grade: null } }] },
  ]);
  expect(await api('grades/export', { sceneIds: [1] })).toMatch(/Not graded.*has changed since its import/);
  expect([await api('detection/flights/1/objects'), await api('detection/evaluation')]).toMatchObject([
    { objects: [{ verdict: 'confirmed', score: null }], search: { ground: null, unsearched: 1 } },
    { latest: null, isOld: true },
  ]);
  expect((await job('reports/draft', {})).message).toContain(cause);

  writeFileSync(path, original);
  expect(await Promise.all(paths.map((one) => api(one)))).toEqual(before);
  expect((await api('classification/scenes/1/map')).map).not.toBeNull();
});

test('a result of another version of its method is not current', async () => {
  const { engine } = await withField();
  new ResultKind('example', 1).keep(engine.project, 1, ['input'], 'value');
  expect(
    [1, 2].map((version) => new ResultKind('example', version).recall(engine.project, 1, ['input'])),
  ).toEqual(['value', undefined]);
});

test('a classifier that is saved over another gives its own map', async () => {
  const { api, done, folder } = await withField();
  const savedModel = join(folder, 'saved.model');
  const applying = { ...DEFAULT_RECIPE, savedModel };
  const namesIn = async () => (await api('classification/scenes/1/map')).map?.areas.map(({ name }) => name);
  await api('regions/1', { remove: [], save: REGIONS });
  const files = [];
  for (const method of ['isodata', 'md']) {
    await done('classification/scenes/1/run', recipeOf(method));
    await done('classification/scenes/1/export', { what: 'model', path: savedModel });
    files.push(readFileSync(savedModel));
  }
  writeFileSync(savedModel, files[0]);
  await done('classification/scenes/1/run', applying);
  const first = await api('classification/scenes/1/preview', applying);
  expect((await api('classification/scenes/1/map')).map.inputs).toBe(first.inputs);

  writeFileSync(savedModel, files[1]);
  expect(await namesIn()).toBeUndefined();
  expect((await api('classification/scenes/1/preview', applying)).inputs).not.toBe(first.inputs);
  await done('classification/scenes/1/run', applying);
  expect(await namesIn()).toEqual(['grass', 'heath', 'unclassified']);
});

test.each([
  ['a rule is edited', { rules: [{ className: 'green', condition: 'ndvi > 0.3' }] }],
  ['a class is unticked', { leftOut: ['heath'] }],
])('a comparison of methods is marked as old once %s', async (_, settings) => {
  const { api, done } = await withField();
  await api('regions/1', { remove: [], save: REGIONS });
  await done('classification/scenes/1/comparison', {
    recipe: DEFAULT_RECIPE,
    variants: [{ method: 'md', bands: null }],
  });
  const compared = await api('classification/scenes/1/comparison');
  expect(compared).toMatchObject({ runs: [{ method: 'md' }], isOld: false });
  await api(
    'classification/scenes/1/recipe',
    { to: recipeOf(DEFAULT_RECIPE.settings.method, settings) },
    'PUT',
  );
  expect(await api('classification/scenes/1/comparison')).toEqual({ runs: [], isOld: true });
  await api('history/undo', {});
  expect(await api('classification/scenes/1/comparison')).toEqual(compared);
});

test('the same training regions twice are the same regions', async () => {
  const { api } = await withField();
  const ids = await api('regions/1', { remove: [], save: REGIONS });
  expect(await api('regions/1', { remove: [], save: REGIONS })).toEqual(ids);
  expect((await api('regions/1')).regions).toHaveLength(REGIONS.length);
});

test('regions that overlap never fall on both sides of a split', async () => {
  const shifted = REGIONS.map(({ className, outline }) => ({
    className,
    outline: mapOutline(outline, ([x, y]) => [x + 1, y + 1]),
  }));
  const regions = [...REGIONS, ...shifted];
  const scene = syntheticSource(64, 64, meadow(1));
  for (let seed = 1; seed <= 10; seed++) {
    const { heldOut } = await trainModel(scene, { ...recipeOf('md', { seed }), regions });
    const isHeld = regions.map((region) => heldOut.regions.includes(region));
    expect(isHeld).toContain(true);
    expect(isHeld.slice(REGIONS.length)).toEqual(isHeld.slice(0, REGIONS.length));
  }
});
