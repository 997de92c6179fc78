import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import train from '#main/features/classification/tasks/train';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { startEngine } from '../../support/engine';
import { writeEnvi } from '../../support/envi';
import { marking, REGIONS, withField, writeField } from '../../support/fields';
import { rectangle, syntheticSource } from '../../support/rasters';
import { meadow } from '../../support/scenes';
import { scratchFolder } from '../../support/scratch';

test('chips show a place in true colour and in each band', async () => {
  const { api } = await withField();
  const { layer } = await api('scenes/1');
  const { window, pictures } = await api(`chips/${layer.id}?x=16&y=16&width=8&height=8`);
  expect(window).toEqual({ x: 0, y: 0, width: 48, height: 48 });
  expect(pictures.map(({ label }) => label)).toEqual(['True colour', 'Blue', 'Green', 'Red', 'NIR', 'LWIR']);
  await expect(api(`chips/${layer.id}?x=a&y=0&width=8&height=8`)).rejects.toThrow();
});

test('a folder is listed, and a path that is not there says so', async () => {
  const { api, folder } = await withField();
  const listing = (path) => api(`files?${new URLSearchParams({ path })}`);
  expect(await listing(folder)).toMatchObject({
    exists: true,
    entries: [{ name: 'flight', isFolder: true }],
  });
  expect(await listing(join(folder, 'nowhere'))).toMatchObject({ exists: false, entries: [] });
  expect(await listing(join(folder, 'FLI'))).toMatchObject({
    exists: false,
    folder,
    entries: [{ name: 'flight' }],
  });
});

test('a new project never opens an old one, and the next project hears nothing of this one’s jobs', async () => {
  const { api, folder } = await withField();
  const own = (await api('project')).folder;
  await expect(api('project/open', { folder: own, create: true })).rejects.toThrow('is there already');
  expect(await api('jobs')).toHaveLength(1);
  await api('project/open', { folder: join(folder, 'other'), create: true });
  expect(await api('jobs')).toEqual([]);
});

test('a shape outside its scene, and a formula named as a band or made from itself, are refused', async () => {
  const { api } = await withField();
  const save = [{ className: 'net', note: '', outline: rectangle(70, 10, 8, 8) }];
  for (const path of ['targets/1', 'regions/1'])
    await expect(api(path, { remove: [], save })).rejects.toThrow('covers no pixel');
  const check = (name, expression) => api('formulas/scenes/1/check', { name, expression });
  for (const name of ['NIR', 'thermal', 'NDVI'])
    await expect(check(name, 'red')).rejects.toThrow('already means');
  const formulas = [
    { name: 'first', expression: 'red + 1' },
    { name: 'second', expression: 'first + 1' },
  ];
  await api('formulas', { from: [], to: formulas }, 'PUT');
  await check('second', 'first * 2');
  await expect(check('first', 'second + 1')).rejects.toThrow('no band second');
});

test('a target’s TVI stands above plain ground’s only in the bands that show it', async () => {
  const { api } = await withField();
  await api('targets/1', marking());
  const [{ tvi }, plain] = [await api('visibility/scenes/1'), await api('visibility/scenes/1/plain')];
  expect(tvi.red).toBeGreaterThan(3 * plain.tvi.red);
  expect(tvi.green).toBeLessThan(2 * plain.tvi.green);
});

test('a road does not raise the plain ground of a target on grass', async () => {
  const { api, done } = await startEngine();
  const paint = (x, y) => (y >= 100 ? { red: 220 } : Math.hypot(x - 20, y - 20) < 6 ? { red: 150 } : null);
  const path = await writeEnvi(
    join(scratchFolder(), 'road.img'),
    syntheticSource(128, 128, meadow(1, paint)),
  );
  await done('scenes/import', { path });
  await api('targets/1', marking());
  const [{ tvi }, plain] = [await api('visibility/scenes/1'), await api('visibility/scenes/1/plain')];
  expect(tvi.red).toBeGreaterThan(plain.tvi.red);
});

test('a ranked formula has its plain ground too', async () => {
  const { api } = await withField();
  await api('targets/1', marking());
  await api('formulas', { from: [], to: [{ name: 'sum', expression: 'red + green' }] }, 'PUT');
  const from = await api('visibility/settings');
  await api('visibility/settings', { from, to: { ...from, indices: true } }, 'PUT');
  expect((await api('visibility/scenes/1/plain')).tvi.sum).toBeGreaterThan(0);
});

test('a map does not train again what its preview has, unless the recipe differs', async () => {
  const { api, done } = await withField();
  await api('regions/1', { remove: [], save: REGIONS });
  const training = vi.spyOn(train, 'run');
  onTestFinished(() => training.mockRestore());
  await api('classification/scenes/1/preview', DEFAULT_RECIPE);
  await done('classification/scenes/1/run', DEFAULT_RECIPE);
  expect(training).toHaveBeenCalledTimes(1);
  await done('classification/scenes/1/run', {
    ...DEFAULT_RECIPE,
    settings: { ...DEFAULT_RECIPE.settings, method: 'md' },
  });
  expect(training).toHaveBeenCalledTimes(2);
});

test('a class map keeps its own recipe, takes new colours without being made again, and a renamed class keeps its own', async () => {
  const { api, done, folder } = await withField();
  await done('scenes/import', { path: await writeField(join(folder, 'flight/other.img'), { seed: 2 }) });
  await api('regions/1', { remove: [], save: REGIONS });
  const recipe = { ...DEFAULT_RECIPE, settings: { ...DEFAULT_RECIPE.settings, method: 'md' } };
  await done('classification/scenes/1/run', recipe);
  await api(
    'classification/scenes/2/recipe',
    { from: DEFAULT_RECIPE, to: { ...DEFAULT_RECIPE, savedModel: 'a' } },
    'PUT',
  );
  expect(await api('classification/scenes/1/recipe')).toEqual(recipe);

  const to = { ...recipe, colours: { grass: '#00ff88' } };
  await api('classification/scenes/1/recipe', { from: recipe, to }, 'PUT');
  const { map } = await api('classification/scenes/1/map');
  expect(map.areas[0]).toMatchObject({ name: 'grass', colour: '#00ff88' });
  expect((await api('classification/scenes/1/preview', to)).inputs).toBe(map.inputs);

  await api('regions/1/class', { from: 'grass', to: 'meadow' }, 'PUT');
  expect((await api('classification/scenes/1/recipe')).colours).toEqual({ meadow: '#00ff88' });
});

test('one classifier that cannot run leaves the others in the table', async () => {
  const { api, done } = await withField();
  await api('regions/1', { remove: [], save: REGIONS });
  const variants = [{ method: 'md', bands: ['swir'] }, { method: 'md' }];
  const { warnings } = await done('classification/scenes/1/comparison', { recipe: DEFAULT_RECIPE, variants });
  expect(warnings).toEqual([expect.stringContaining('no band swir')]);
  expect((await api('classification/scenes/1/comparison')).runs).toHaveLength(1);
});
