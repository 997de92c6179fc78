import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { startEngine } from '../../../support/engine';
import { writeEnvi } from '../../../support/envi';
import { rectangle, syntheticSource } from '../../../support/rasters';
import { meadow } from '../../../support/scenes';
import { scratchFolder } from '../../../support/scratch';

const SAND = { blue: 90, green: 110, red: 120, nir: 130 };

async function withRegions() {
  const started = await startEngine();
  const folder = scratchFolder();
  const path = await writeEnvi(
    join(folder, 'field.img'),
    syntheticSource(
      160,
      120,
      meadow(1, (x) => (x >= 100 ? SAND : null)),
    ),
  );
  await started.job('scenes/import', { path });
  const save = [10, 45, 80].flatMap((y) => [
    { className: 'grass', outline: rectangle(10, y, 30, 20) },
    { className: '=sand', outline: rectangle(110, y, 30, 20) },
  ]);
  await started.api('regions/1', { remove: [], save });
  return { ...started, folder, path };
}

test('a class map is kept, exported, applied again, and serves as a background for grading', async () => {
  const { api, job, folder, path } = await withRegions();
  const preview = await api('classification/scenes/1/preview', DEFAULT_RECIPE);
  expect(preview.test.accuracy.confusion).toEqual([
    [600, 0, 0],
    [0, 600, 0],
  ]);
  await job('classification/scenes/1/run', DEFAULT_RECIPE);
  const { map } = await api('classification/scenes/1/map');
  expect(map.inputs).toBe(preview.inputs);
  expect(map.areas.map(({ pixels }) => pixels)).toEqual([7200, 12_000, 0]);

  for (const what of ['map', 'confidence', 'areas', 'model']) {
    expect((await job('classification/scenes/1/export', { what, path: join(folder, what) })).state).toBe(
      'done',
    );
  }
  expect(readFileSync(join(folder, 'areas'), 'utf8')).toMatch(/'=sand"?,7200/);
  expect(readFileSync(join(folder, 'map.aux.xml'), 'utf8')).toContain('grass');
  expect((await job('classification/scenes/1/export', { what: 'areas', path })).message).toContain(
    'one of the inputs',
  );
  const applied = await api('classification/scenes/1/preview', {
    ...DEFAULT_RECIPE,
    savedModel: join(folder, 'model'),
  });
  expect(applied.test.accuracy.confusion[0]).toEqual([1800, 0, 0]);

  const [target] = await api('targets/1', {
    remove: [],
    save: [{ className: 'net', note: '', outline: rectangle(50, 50, 20, 20) }],
  });
  const backgrounds = ['=sand', 'grass'].map((name) => ({
    name,
    landClass: name,
    outline: rectangle(0, 0, 160, 120),
  }));
  await api('comparison/scenes/1/backgrounds', { to: backgrounds }, 'PUT');
  const { byTarget } = await api('comparison/scenes/1', { targetIds: [target] });
  expect(byTarget[0].rows.map(({ background }) => background)).toEqual(['grass', '=sand']);
});

test('a cancelled run leaves the earlier map, and no file of its own', async () => {
  const { api, job, engine } = await withRegions();
  await job('classification/scenes/1/run', DEFAULT_RECIPE);
  const files = () => readdirSync(join(engine.project.resultsFolder, 'class-maps'));
  const before = files();
  const { id } = await api('classification/scenes/1/run', {
    ...DEFAULT_RECIPE,
    settings: { ...DEFAULT_RECIPE.settings, method: 'cnn' },
  });
  engine.jobs.cancel(id);
  await engine.jobs.settled();
  expect(engine.jobs.list()[0].state).toBe('cancelled');
  expect(files()).toEqual(before);
  expect((await api('classification/scenes/1/map')).map.method).toBe('ml');
});

test('a comparison lasts until the regions change', async () => {
  const { api, job } = await withRegions();
  const variants = [
    { method: 'md', bands: null },
    { method: 'md', bands: ['lwir'] },
  ];
  await job('classification/scenes/1/comparison', { recipe: DEFAULT_RECIPE, variants });
  const [all, thermal] = (await api('classification/scenes/1/comparison')).runs;
  expect(all.kappa).toBeGreaterThan(thermal.kappa + 0.3);
  await api('regions/1', { remove: [1], save: [] });
  expect(await api('classification/scenes/1/comparison')).toEqual({ runs: [], isOld: true });
});
