import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bandsightJson } from '../../support/cli';
import { startEngine } from '../../support/engine';
import { scratchFolder } from '../../support/scratch';

// Release 0.1.0 wrote these, from synthetic captures. Every later release must open them whole.
const FOLDER = 'test/fixtures/format-1';

test('a project and models of format 1 open whole', async () => {
  const { api, job, engine } = await startEngine();
  const folder = join(scratchFolder(), 'project');
  expect((await job('project/import', { path: `${FOLDER}/project.zip`, folder })).state).toBe('done');
  await engine.openProject(folder);
  expect(await api('scenes')).toHaveLength(12);
  expect((await api('scenes/1')).targets.at(-1)).toMatchObject({
    className: 'Tarnnetz grün',
    note: 'by the track',
  });
  expect(await api('formulas')).toEqual([{ name: 'difference', expression: 'nir - red' }]);
  expect((await api('regions/2')).regions).toHaveLength(4);
  expect((await api('classification/recipe')).settings.method).toBe('forest');
  expect((await api('classification/scenes/2/map')).map.areas[0]).toMatchObject({ name: 'car', pixels: 30 });
  expect((await api('detection/scenes/3/candidates'))[0].verdict).toBe('confirmed');
  expect((await api('prediction/models/1/recommendation?scene=1&group=any')).bands[0]).toBe('nir');

  const capture = [join(folder, 'imagery/1'), '--scene', 'wood_0'];
  const { scenes } = await bandsightJson(['recommend', ...capture, '--model', `${FOLDER}/predictor.bsmodel`]);
  expect(scenes[0].bands[0]).toBe('nir');
  const { classes } = await bandsightJson([
    'classify',
    ...capture,
    '--model',
    `${FOLDER}/classifier.model`,
    '--out',
    join(folder, 'map.tif'),
  ]);
  expect(classes[0]).toMatchObject({ name: 'car', pixels: 30 });
});
