import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createNoise2D } from 'simplex-noise';
import { expect, test } from 'vitest';
import { seededRandom } from '#main/shared/random';
import { inTarget, writeFlight, writePicture } from '../../support/captures';
import { startEngine } from '../../support/engine';
import { writeEnvi } from '../../support/envi';
import { marking, withField, writeField } from '../../support/fields';
import { rectangle, syntheticSource } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

async function withFlight(folder = join(scratchFolder(), 'flight')) {
  const started = await startEngine();
  // One after the other, so that their ids are known.
  for (const name of ['wood_0', 'wood_1'])
    await started.done('scenes/import', { path: await writeFlight(folder, [name]) });
  return { ...started, folder };
}
const targetsOf = async (api, id = 1) => (await api(`scenes/${id}`)).targets;
const drawMask = (folder, valueAt) =>
  writePicture(join(folder, 'targets/wood_0.png'), (x, y) => (valueAt(x, y) ? [255, 204, 51] : [0, 0, 0]));

test('importing again, or a copy, changes nothing but where the files are', async () => {
  const { api, done, folder } = await withFlight();
  await api('targets/1', { remove: [], save: [{ id: 1, note: 'seen' }] });
  await api('targets/2', { remove: [2], save: [] });
  const state = async () => [
    await api('scenes'),
    await api('flights'),
    await targetsOf(api),
    await targetsOf(api, 2),
  ];
  const before = await state();
  await done('scenes/import', { path: folder });
  expect((await api('history')).undo.label).toBe('deleting a target');
  const copy = join(scratchFolder(), 'copy');
  cpSync(folder, copy, { recursive: true });
  await done('scenes/import', { path: copy });
  rmSync(folder, { recursive: true });
  expect(await state()).toEqual(before);
});

test('one band alone leaves its scene whole, and a scene of one band grows', async () => {
  const { api, done } = await startEngine();
  const folder = await writeFlight(scratchFolder(), ['wood_0']);
  const counts = [];
  for (const path of [
    join(folder, 'captures/wood_0_nir.png'),
    folder,
    join(folder, 'captures/wood_0_red.png'),
  ]) {
    await done('scenes/import', { path });
    const { layer } = await api('scenes/1');
    counts.push([
      (await api('scenes')).length,
      layer.bands.filter(({ role }) => role === 'measurement').length,
    ]);
  }
  expect(counts).toEqual([
    [1, 1],
    [1, 3],
    [1, 3],
  ]);
});

test('a renamed class whose mask has moved by a pixel is there once, and follows the mask', async () => {
  const { api, done, folder } = await withFlight();
  const [car] = (await api('classes')).classes;
  await api('classes/class', { from: car, to: { ...car, name: 'lorry' } });
  await drawMask(folder, (x, y) => inTarget(x - 1, y));
  await done('scenes/import', { path: folder });
  const targets = await targetsOf(api);
  expect(targets).toMatchObject([{ id: 1, className: 'lorry' }]);
  expect(Math.min(...targets[0].outline[0][0].map(([x]) => x))).toBe(9);
});

test('a label that is erased takes its target along, unless the analyst has worked on it', async () => {
  const { api, done, folder } = await withFlight();
  const counts = [];
  for (const isMarked of [false, true, false]) {
    if (counts.length === 2)
      await api('targets/1', { remove: [], save: [{ id: (await targetsOf(api))[0].id, note: 'seen' }] });
    await drawMask(folder, (x, y) => isMarked && inTarget(x, y));
    await done('scenes/import', { path: folder });
    counts.push((await targetsOf(api)).length);
  }
  expect(counts).toEqual([0, 1, 1]);
});

test('a copy with fewer labels removes no target, however often it is imported', async () => {
  const { api, done, folder } = await withFlight();
  const copy = join(scratchFolder(), 'copy');
  cpSync(folder, copy, { recursive: true });
  await drawMask(copy, () => false);
  for (const _ of [1, 2]) await done('scenes/import', { path: copy });
  expect(await targetsOf(api)).toHaveLength(1);
});

test('a copy beside its original is left out, unless it has overwritten a scene of the project', async () => {
  const { api, done } = await startEngine();
  const root = scratchFolder();
  const write = (folder, seed) => writeField(join(root, folder, 'field.img'), { seed });
  for (const [folder, seed] of [
    ['b', 1],
    ['c', 2],
  ])
    await done('scenes/import', { path: await write(folder, seed) });
  for (const folder of ['a', 'c']) await write(folder, 1);
  expect((await done('scenes/import', { path: root })).warnings).toContain(
    'a/field: a copy of b/field, and left out.',
  );
  expect(await api('scenes')).toHaveLength(2);
  expect((await api('scenes/2')).path).toBe(join(root, 'c/field.img'));
});

test('a world file that comes, changes or goes moves the scene', async () => {
  const { api, done } = await startEngine();
  const folder = scratchFolder();
  const [path, worldFile] = ['png', 'pgw'].map((ending) => join(folder, `field.${ending}`));
  await writePicture(path, (x, y) => x + y);
  await done('scenes/import', { path });
  const scales = [];
  for (const scale of [2, 0.25, null]) {
    if (scale) writeFileSync(worldFile, [scale, 0, 0, -scale, 600_000, 5_400_000].join('\n'));
    else rmSync(worldFile);
    scales.push((await api('scenes/1')).layer.transform?.includes(scale) ?? null);
  }
  expect(scales).toEqual([true, true, null]);
});

test('one choice of folder finds a whole flight that has moved', async () => {
  const { api, job, done, folder } = await withFlight();
  const before = await api('scenes');
  const archive = scratchFolder();
  cpSync(folder, join(archive, '2026/renamed'), { recursive: true });
  rmSync(folder, { recursive: true });
  expect((await job('scenes/1/relink', { path: scratchFolder() })).message).toContain('are not here');
  expect((await done('scenes/1/relink', { path: archive })).message).toBe('Found the files of 2 scenes.');
  expect(await api('scenes')).toEqual(before);
  expect((await api('scenes/2')).path).toMatch(/renamed.captures.wood_1/);
});

test('a project that holds its imagery can be renamed', async () => {
  const { api, done, engine } = await startEngine();
  const { folder } = engine.project;
  await done('scenes/import', { path: await writeFlight(join(folder, 'imagery'), ['wood_0']) });
  await engine.openProject(scratchFolder());
  renameSync(folder, `${folder} 2`);
  await engine.openProject(`${folder} 2`);
  expect((await api('scenes/1')).path).toContain('My project 2');
});

test('a scene that was made again keeps its targets, and is measured afresh', async () => {
  const { api, done, path } = await withField();
  await api('targets/1', marking());
  const gradeOf = async () => (await api('grades/scenes/1')).targets[0].graded.grade;
  const exposed = await gradeOf();
  await writeField(path, { isExposed: false });
  await done('scenes/1/import');
  expect([(await api('scenes')).length, (await gradeOf()) < exposed]).toEqual([1, true]);
});

test('a correction outlasts an import, and outlines follow it into a new frame', async () => {
  const { api, done } = await startEngine();
  const noise = createNoise2D(seededRandom(1));
  const ground = (x, y) => 100 + 40 * Math.tanh(4 * noise(x / 20, y / 20)) + 10 * noise(x / 6, y / 6 + 9);
  const bands = { green: ground, nir: (x, y) => ground(x + 3, y - 2) };
  const path = await writeEnvi(join(scratchFolder(), 'field.img'), syntheticSource(128, 128, bands));
  await done('scenes/import', { path });
  const correct = (reference) =>
    api('scene-tools/1/alignment', { isCorrected: true, motion: 'translation', reference }, 'PUT');
  await correct('green');
  const outline = rectangle(40, 40, 10, 10);
  await api('targets/1', { remove: [], save: [{ className: 'net', note: '', outline }] });
  await api('regions/1', { remove: [], save: [{ className: 'grass', outline }] });
  await api('comparison/scenes/1/backgrounds', { to: [{ name: 'Meadow', outline }] }, 'PUT');
  const before = await api('visibility/scenes/1');
  await done('scenes/import', { path });
  expect([(await api('scene-tools/1/alignment')).isCorrected, await api('visibility/scenes/1')]).toEqual([
    true,
    before,
  ]);

  await correct('nir');
  const shapes = [
    await targetsOf(api),
    (await api('regions/1')).regions,
    await api('comparison/scenes/1/backgrounds'),
  ];
  for (const [shape] of shapes)
    expect(shape.outline[0][0][0]).toEqual([expect.closeTo(37, 0), expect.closeTo(42, 0)]);
  await api('history/undo', {});
  expect((await targetsOf(api))[0].outline).toEqual(outline);
});

test('an exported project holds nothing that was deleted, and no history', async () => {
  const { api, done, engine } = await withFlight();
  await api('targets/1', { remove: [], save: [{ id: 1, note: 'a secret position' }] });
  await api('targets/1', { remove: [1], save: [] });
  await api('scenes/remove', { sceneIds: [2] });
  const folder = scratchFolder();
  await done('project/export', { path: join(folder, 'project.zip'), withImagery: true });
  await done('project/import', { path: join(folder, 'project.zip'), folder: join(folder, 'copy') });
  const database = readFileSync(join(folder, 'copy/project.bandsight'), 'latin1');
  expect([database.includes('a secret position'), database.includes('wood_1')]).toEqual([false, false]);
  await engine.openProject(join(folder, 'copy'));
  expect([await targetsOf(api), await api('history')]).toEqual([[], { undo: null, redo: null }]);
});
