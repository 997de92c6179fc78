import { expect, test } from 'vitest';
import { recipeOfScene } from '#main/features/classification/in-project/class-maps';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { GRID_PRESETS } from '#main/shared/prediction/training-settings';
import { bandsight } from '../../support/cli';
import { startEngine } from '../../support/engine';

test.each([
  [
    ['classify', 'x', '--out', 'o.tif', '--trees', '900'],
    ['classification/scenes/1/run', { settings: { trees: 900 } }],
    'Expected a whole number from 1 to 500 for the number of trees, got 900.',
  ],
  [
    ['classify', 'x', '--out', 'o.tif', '--majority', '4'],
    ['classification/scenes/1/run', { finish: { majority: 4 } }],
    'Expected an odd side, such as 3 or 5, for the majority filter, got 4.',
  ],
  [
    ['detect', 'x', '--windows', '41,21'],
    ['detection/run', { sceneIds: [], settings: { windows: [41, 21] } }],
    'Expected two odd sides for the windows, the inner first, as in 41,101.',
  ],
  [
    ['cut', 'x', '--out', 'o', '--size', 'big'],
    ['scene-tools/1/cut', { path: 'o', side: 'big' }],
    'Expected a whole number from 16 to 4096 for a capture’s side, got big.',
  ],
  [
    ['grade', 'x', '--weights', '1,2'],
    ['grades/weights', { name: 'mine', weights: [1, 2] }],
    'Expected four weights, for SAC, SDC, ASC and STF, as in 0.4,0.1,0.2,0.3.',
  ],
  [
    ['video', 'tune', '--size', '99'],
    ['video/1/tune', { algorithm: 'MOG2', aircraft: { size: 99 } }],
    'Expected a number from 0.1 to 40 for the aircraft’s size, got 99.',
  ],
])('%j and its route refuse the same value in the same words', async (args, [path, body], message) => {
  expect(await bandsight(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  await expect((await startEngine()).api(path, body)).rejects.toEqual(new Error(message));
});

test('a fault deep in a grid is named in words, and never by its path', async () => {
  const grids = { ...GRID_PRESETS.quick, boosting: { ...GRID_PRESETS.quick.boosting, depth: [99] } };
  const { api } = await startEngine();
  await expect(api('prediction/train', { name: 'm', sceneIds: [], settings: { grids } })).rejects.toEqual(
    new Error('Expected a whole number from 1 to 16 for boosting’s depth, got 99.'),
  );
  await expect(api('scenes/remove', {})).rejects.toEqual(
    new Error('Expected a value of type array for scene ids, got nothing.'),
  );
});

test('a stored setting gains the defaults that it lacks, and a damaged one is named', async () => {
  const { project } = (await startEngine()).engine;
  const storedRecipe = recipeOfScene(project, 1);
  storedRecipe.save(project, { colours: { grass: '#00ff00' } });
  expect(storedRecipe.read(project)).toEqual({ ...DEFAULT_RECIPE, colours: { grass: '#00ff00' } });
  storedRecipe.save(project, { settings: { trees: 'many' } });
  expect(() => storedRecipe.read(project)).toThrow('The project’s setting “classification 1” is damaged.');
});
