import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { detectScene } from '#main/features/detection/detect-scene';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { listScenes, readScene } from '#main/store/scenes';
import { startEngine } from '../../support/engine';
import { marking, writeField, writeLabels } from '../../support/fields';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const NAMES = ['2026-05-28/a', '2026-05-28/b', '2026-06-03/c'];
const TABLES = ['flights', 'scenes', 'scene_files', 'views', 'objects', 'classes', 'settings'];
const STEPS = [
  'import',
  'draw',
  'edit',
  'bands',
  'search',
  'verdict',
  'link',
  'delete',
  'remove',
  'date',
  'move',
  'overwrite',
  'undo',
  'undo',
  'redo',
  'restart',
];

/** Three synthetic fields on disk, a project, and all that a user may do to either. `n` picks what it is done to. */
async function startWorld() {
  const started = await startEngine();
  const { api, job, engine } = started;
  const world = { ...started, root: join(scratchFolder(), 'imagery'), versions: 0 };
  const write = (name) => writeField(join(world.root, `${name}.img`), { seed: ++world.versions });
  for (const name of NAMES) await write(name);
  writeLabels(join(world.root, `${NAMES[0]}_labels.geojson`), marking('car').save);
  const pick = (list, n) => list[n % list.length];
  const withScene = (act) => async (n) => {
    const scene = pick(listScenes(engine.project), n);
    if (scene) await act(scene, n);
  };
  const withView = (where, act) => async (n) => {
    const sql = `SELECT views.id, scene_id AS sceneId FROM views JOIN scenes ON scenes.id = scene_id WHERE NOT scenes.is_removed AND NOT views.is_removed AND ${where}`;
    const view = pick(engine.project.db.prepare(sql).all(), n);
    if (view) await act(view, n);
  };
  const withTarget = (act) => withView("verdict = 'confirmed'", act);
  const steps = {
    import: (n) =>
      job('scenes/import', { path: n % 2 ? world.root : join(world.root, `${pick(NAMES, n)}.img`) }),
    draw: withScene(({ id }, n) => api(`targets/${id}`, marking(pick(['net', 'tent'], n), (n >> 1) % 2))),
    edit: withTarget(({ id, sceneId }, n) =>
      api(`targets/${sceneId}`, {
        remove: [],
        save: [
          {
            id,
            ...pick([{ note: `${n}` }, { className: 'lorry' }, { outline: rectangle(n % 40, 30, 7, 7) }], n),
          },
        ],
      }),
    ),
    bands: withScene(async ({ id }, n) => {
      const from = (await answerOf(api, `scenes/${id}`)).layer?.bands.slice(0, 5);
      if (from)
        await api(
          `scenes/${id}/bands`,
          {
            from,
            to: from.with(n % 5, { ...from[n % 5], bad: n % 5 === 0 && !from[0].bad, widthNm: 1 + n }),
          },
          'PUT',
        ).catch(({ message }) => {
          // Undoing a relink leaves a scene on show whose files are away, and changing its bands needs them.
          expect(scenesInReach(engine), message).not.toContain(id);
          expect(message).toMatch(/no such file/);
        });
    }),
    search: withScene(({ id }) => job('detection/run', { sceneIds: [id], settings: DEFAULT_DETECTOR })),
    verdict: withView('found IS NOT NULL', ({ id }, n) =>
      api(
        'detection/objects',
        { viewIds: [id], verdict: pick(['confirmed', 'rejected', 'open'], n), className: 'net' },
        'PUT',
      ),
    ),
    link: withTarget(({ id }, n) =>
      api('grades/links', [{ targetId: id, asset: pick(['Gun 1', 'Gun 2', null], n) }]),
    ),
    delete: withTarget(({ id, sceneId }) => api(`targets/${sceneId}`, { remove: [id], save: [] })),
    remove: withScene(({ id }) => api('scenes/remove', { sceneIds: [id] })),
    date: withScene(({ flightId }, n) =>
      api(`flights/${flightId}`, { datedAt: `2026-07-${10 + (n % 20)}` }, 'PUT'),
    ),
    async move(n) {
      renameSync(world.root, `${world.root}+`);
      world.root += '+';
      await withScene(({ id }) => job(`scenes/${id}/relink`, { path: world.root }))(n);
    },
    overwrite: (n) => write(pick(NAMES, n)),
    restart: () => engine.openProject(engine.project.folder),
  };
  return { ...started, steps };
}

const answerOf = (api, path, body?) => api(path, body).catch(({ message }) => ({ message }));
const recordsOf = ({ project }) =>
  TABLES.map((table) => project.db.prepare(`SELECT * FROM ${table} ORDER BY id`).all());

/** Results of files that are away are kept on purpose, and cannot be computed afresh. */
function scenesInReach({ project }) {
  const paths = project.db.prepare('SELECT path FROM scene_files WHERE scene_id = ?').pluck();
  return listScenes(project)
    .filter(({ id }) => paths.all(id).every(existsSync))
    .map(({ id }) => id);
}

async function resultsOf(api, sceneIds) {
  const answers = [];
  for (const id of sceneIds)
    answers.push(await answerOf(api, `visibility/scenes/${id}`), await answerOf(api, `grades/scenes/${id}`));
  return answers;
}

/** The same project with no result kept, so that it computes each afresh. */
async function expectFreshResults({ api, engine }, other) {
  const sceneIds = scenesInReach(engine);
  const shown = await resultsOf(api, sceneIds);
  const folder = scratchFolder();
  await engine.project.db.backup(join(folder, 'project.bandsight'));
  await other.engine.openProject(folder);
  other.engine.project.db.exec('DELETE FROM results');
  expect(shown).toEqual(await resultsOf(other.api, sceneIds));

  for (const id of sceneIds) {
    const candidates = await answerOf(api, `detection/scenes/${id}/candidates`);
    if (!candidates.length) continue;
    const { source } = readScene(engine.project, id);
    const { candidates: fresh } = await detectScene(source, DEFAULT_DETECTOR, {}, engine.work);
    const peaks = fresh.map(({ x, y, score }) => `${x} ${y} ${score}`);
    for (const { x, y, score } of candidates) expect(peaks).toContain(`${x} ${y} ${score}`);
  }
}

test('after any run of edits, undo gives back each earlier state exactly, and no result is stale', {
  timeout: 600_000,
}, async () => {
  const other = await startEngine();
  const runs = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.nat(999)), { minLength: 24, maxLength: 24 });
  await fc.assert(
    fc.asyncProperty(runs, async (run) => {
      const world = await startWorld();
      const { api, engine, steps } = world;
      // The model: every state that the records have been in, and which of them is the present one.
      let states = [recordsOf(engine)];
      let present = 0;
      for (const [step, n] of [['import', 1], ['search', 0], ...run]) {
        if (step === 'undo' || step === 'redo') {
          await api(`history/${step}`, {});
          present = Math.max(0, Math.min(states.length - 1, present + (step === 'undo' ? -1 : 1)));
        } else {
          const lastEdit = () =>
            engine.project.db.prepare('SELECT max(id) FROM edits WHERE NOT is_undone').pluck().get();
          const before = lastEdit();
          await steps[step](n);
          if (lastEdit() !== before) {
            states = [...states.slice(0, ++present), recordsOf(engine)];
            await api('history/undo', {});
            expect(recordsOf(engine), `undoing ${step}`).toEqual(states[present - 1]);
            await api('history/redo', {});
          }
        }
        await expectFreshResults(world, other);
        expect(recordsOf(engine), step).toEqual(states[present]);
      }
      while (present > 0) {
        await api('history/undo', {});
        expect(recordsOf(engine)).toEqual(states[--present]);
      }
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 5), endOnFailure: true },
  );
});
