import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { realPlace } from '#main/formats/paths';
import { openDatabase } from '#main/formats/sqlite';
import unpack from '#main/project/tasks/unpack';
import { BUILT_IN_WEIGHTS } from '#main/shared/grading/grade';
import { bandsightJson, CLI } from '../../support/cli';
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
  expect((await api('classification/scenes/2/recipe')).settings.method).toBe('forest');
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

test('a project of format 1 that holds everything gives the answers that its release gave', async () => {
  const { api, done, engine } = await startEngine();
  const folder = join(scratchFolder(), 'project');
  await done('project/import', { path: `${FOLDER}/whole.zip`, folder });
  await engine.openProject(folder);
  await engine.jobs.settled();
  // These name records and results, which format 2 does in its own way.
  const renamed = (key, value) =>
    ['id', 'revision', 'inputs', 'draft', 'warps'].includes(key) && typeof value !== 'number'
      ? undefined
      : value;
  const released = JSON.parse(readFileSync(`${FOLDER}/whole.json`, 'utf8'), renamed);
  const {
    'detection/scenes/13/candidates': candidates,
    'classification/scenes/13/comparison': runs,
    'classification/recipe': recipe,
    'detection/evaluation': _,
    'grades/weights': weights,
    'grades/scenes/13': grades,
    ...others
  } = released;
  for (const [path, answer] of Object.entries(others)) expect(await api(path), path).toMatchObject(answer);
  expect(await api('classification/scenes/13/recipe')).toMatchObject(recipe);
  // Grades are computed again, by today's method, which is no kinder to these.
  const regraded = (await api('grades/scenes/13')).targets;
  expect(regraded).toMatchObject(
    grades.targets.map(({ id, graded: { className, pixels, weights } }) => ({
      id,
      graded: { className, pixels, weights },
    })),
  );
  expect(regraded.filter(({ graded }, at) => graded.grade < grades.targets[at].graded.grade)).toEqual([]);
  // The first set is not the project's but Bandsight's own, and has another name now.
  expect(await api('grades/weights')).toEqual({ ...weights, sets: weights.sets.with(0, BUILT_IN_WEIGHTS) });
  // A confirmed candidate and its target are now one view, with the target's outline.
  const outlineOf = (id) => released['scenes/13'].targets.find((target) => target.id === id)?.outline;
  expect(await api('detection/scenes/13/candidates')).toMatchObject(
    candidates.map(({ id, outline, ...found }) => ({
      ...found,
      outline: outlineOf(found.targetId) ?? outline,
    })),
  );
  expect(await api('classification/scenes/13/comparison')).toEqual({ runs, isOld: false });

  expect(await api('detection/evaluation')).toEqual({ latest: null, isOld: true });
  expect(await api('targets/objects')).toMatchObject([
    { name: 'Command post', position: [expect.closeTo(10.36, 1), expect.closeTo(48.74, 1)] },
    { name: 'Gun 1', viewIds: [1, 4] },
  ]);
  expect((await api('scene-tools/13/alignment')).isCorrected).toBe(true);
  const { inputs } = await api('classification/scenes/13/preview', recipe);
  expect((await api('classification/scenes/13/map')).map.inputs).toBe(inputs);
  expect(await api(`reports/${(await api('reports')).saved[0].id}/html`)).toContain('2nd Platoon');
});

test.skipIf(process.platform === 'win32')(
  'a migration that is killed part of the way leaves the old project as it was',
  async () => {
    const folder = scratchFolder();
    await unpack.run({ path: `${FOLDER}/whole.zip`, folder }, () => {});
    const file = join(folder, 'project.bandsight');
    function contents() {
      const db = openDatabase(file);
      const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
      const rows = [
        db.pragma('user_version', { simple: true }),
        ...tables.map((table) => db.prepare(`SELECT * FROM ${table}`).all()),
      ];
      db.close();
      return rows;
    }
    const before = contents();
    const exporting = (killAt) =>
      spawnSync(
        process.execPath,
        [
          '--require',
          './test/support/kill-at-statement.cjs',
          CLI,
          'project',
          'export',
          folder,
          '--out',
          join(scratchFolder(), 'out.zip'),
        ],
        {
          env: { ...process.env, KILL_AT: killAt },
        },
      );
    for (const statement of [
      'INSERT INTO scenes',
      'INSERT INTO views',
      'INSERT INTO results',
      'DROP TABLE',
    ]) {
      expect(exporting(statement).signal, statement).toBe('SIGKILL');
      expect(contents()).toEqual(before);
    }
    expect([exporting('').status, contents()[0]]).toEqual([0, 2]);
  },
);

test('imagery of format 1 that has moved is found by name and size', async () => {
  const { api, done, engine } = await startEngine();
  const [folder, imagery] = [scratchFolder(), join(scratchFolder(), 'imagery')];
  await unpack.run({ path: `${FOLDER}/whole.zip`, folder }, () => {});
  renameSync(join(folder, 'imagery'), imagery);
  await engine.openProject(folder);
  const { message, warnings } = await done('scenes/1/relink', { path: imagery });
  expect([message, warnings[0]]).toEqual([
    'Found the files of 12 scenes.',
    expect.stringContaining('matched by name'),
  ]);
  expect((await api('visibility/scenes/1')).targets).toHaveLength(1);
});

/** A project of format 1 whose imagery lies where it says, but with new times, as after a plain copy from a backup. */
async function copiedBack() {
  const folder = realPlace(scratchFolder());
  await unpack.run({ path: `${FOLDER}/whole.zip`, folder }, () => {});
  const places = JSON.parse(readFileSync(join(folder, 'imagery.json'), 'utf8'));
  const db = openDatabase(join(folder, 'project.bandsight'));
  const move = db.prepare('UPDATE scenes SET source = replace(source, ?, ?)');
  for (const path in places) move.run(JSON.stringify(path), JSON.stringify(join(folder, places[path])));
  db.close();
  return {
    folder,
    field: join(folder, places[Object.keys(places).find((path) => path.endsWith('field.img'))]),
  };
}

test('imagery of format 1 that was copied back is withheld until it is found, and then has lost nothing', async () => {
  const { api, done, engine } = await startEngine();
  const { folder } = await copiedBack();
  await engine.openProject(folder);
  const refusal = await api('scenes/13').catch(({ message }) => message);
  expect((await done('scenes/13/relink', { path: folder })).message).toBe('Found the files of 13 scenes.');
  expect(refusal).toMatch(/only copied, choose Find its files/);
  const released = JSON.parse(readFileSync(`${FOLDER}/whole.json`, 'utf8'));
  const verdicts = (candidates) => candidates.map(({ verdict }) => verdict);
  const candidates = 'detection/scenes/13/candidates';
  expect(verdicts(await api(candidates))).toEqual(verdicts(released[candidates]));
  expect((await api('scene-tools/13/alignment')).isCorrected).toBe(true);
  expect((await api('visibility/scenes/1')).targets).toHaveLength(1);
});

test('imagery of format 1 that has another size is not taken for a copy', async () => {
  const { api, job, engine } = await startEngine();
  const { folder, field } = await copiedBack();
  appendFileSync(field, 'more');
  await engine.openProject(folder);
  await expect(api('scenes/13')).rejects.toThrow(/has changed since its import/);
  expect((await job('scenes/13/relink', { path: folder })).state).toBe('failed');
});
