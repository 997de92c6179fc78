import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { importProject } from '#main/project/import-project';
import { inlineRunner } from '#main/runtime/task';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { Work } from '#main/runtime/work';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import { openProject } from '#main/store/project';
import { listTargets } from '#main/store/views';
import { writeFlight, writePicture } from '../../support/captures';
import { bandsight, bandsightJson, CLI } from '../../support/cli';
import { startEngine } from '../../support/engine';
import { writeEnvi } from '../../support/envi';
import { startHost } from '../../support/host';
import { rectangle, syntheticSource } from '../../support/rasters';
import { meadow } from '../../support/scenes';
import { scratchFolder } from '../../support/scratch';

const mark = (note = '') => ({
  remove: [],
  save: [{ className: 'net', note, outline: rectangle(20, 20, 6, 6) }],
});
const OPEN_FILES_KEPT_MS = 2100;
const onWindows = process.platform === 'win32';

async function withFlight(runner?) {
  const started = await startEngine(runner);
  const flight = await writeFlight(scratchFolder(), ['wood_0']);
  await started.job('scenes/import', { path: flight });
  return { ...started, flight };
}

test('a project goes to another station as one file, with its imagery and results', async () => {
  const { api, job, engine, flight } = await withFlight();
  const cubes = scratchFolder();
  const there = scratchFolder();
  const spot = (x, y) => (Math.hypot(x - 40, y - 40) < 6 ? { red: 150 } : null);
  await job('scenes/import', {
    path: await writeEnvi(join(cubes, 'field.img'), syntheticSource(96, 96, meadow(1, spot))),
  });
  await job('detection/run', { sceneIds: [2], settings: DEFAULT_DETECTOR });
  await job('classification/scenes/2/run', {
    ...DEFAULT_RECIPE,
    settings: { ...DEFAULT_RECIPE.settings, method: 'isodata' },
  });
  const facts = async () => [
    await api('visibility/scenes/1'),
    await api('detection/scenes/2/candidates'),
    (await api('classification/scenes/2/map')).map.areas,
  ];
  const before = await facts();
  expect(before[1].length).toBeGreaterThan(0);
  const file = join(there, 'project.zip');
  await bandsightJson(['project', 'export', engine.project.folder, '--out', file]);
  for (const folder of [flight, cubes]) rmSync(folder, { recursive: true });

  expect((await job('project/import', { path: file, folder: join(there, 'copy') })).state).toBe('done');
  await engine.openProject(join(there, 'copy'));
  expect(await facts()).toEqual(before);
  expect((await api('scenes/2')).layer.width).toBe(96);
  expect((await bandsight(['project', 'import', file, '--out', join(there, 'copy')])).stderr).toContain(
    'not empty',
  );
});

test('a damaged project file is refused, and leaves no folder', async () => {
  const { job } = await withFlight();
  const folder = scratchFolder();
  const file = join(folder, 'project.zip');
  const out = join(folder, 'copy');
  await job('project/export', { path: file, withImagery: true });
  const whole = readFileSync(file);
  await fc.assert(
    fc.asyncProperty(fc.nat(whole.length - 1), fc.boolean(), async (at, isCut) => {
      writeFileSync(file, isCut ? whole.subarray(0, at) : whole.with(at, whole[at] ^ 0x55));
      const error = await importProject(file, out, new Work(inlineRunner)).catch((fault) => fault);
      // Damage to a date or the like in a header harms nothing.
      if (error === undefined && !isCut) return rmSync(out, { recursive: true });
      expect(error).toBeInstanceOf(InputError);
      expect(readdirSync(folder)).toEqual(['project.zip']);
    }),
  );
});

test('results of changed imagery are never shown, and moved imagery is found again', async () => {
  const { api, job, flight } = await withFlight();
  const { targets } = await api('visibility/scenes/1');
  const moved = join(scratchFolder(), 'moved');
  renameSync(join(flight, 'captures'), moved);
  await sleep(OPEN_FILES_KEPT_MS);
  await expect(api('scenes/1')).rejects.toThrow('no such file');
  await job('scenes/1/relink', { path: moved });
  expect((await api('visibility/scenes/1')).targets).toEqual(targets);
  const { draft } = await api('reports');
  await writePicture(join(moved, 'wood_0_nir.png'), (x) => x);
  await sleep(OPEN_FILES_KEPT_MS);
  await expect(api('visibility/scenes/1')).rejects.toThrow('has changed since its import');
  expect((await api('reports')).draft.id).not.toBe(draft.id);
});

test('a full disk refuses an edit, and loses none that was saved', async () => {
  const { api, engine } = await withFlight();
  const { db } = engine.project;
  db.exec('VACUUM');
  db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true })}`);
  await expect(api('targets/1', mark('x'.repeat(5000)))).rejects.toThrow('The disk is full');
  expect(listTargets(engine.project, 1)).toHaveLength(1);
});

test.skipIf(onWindows)('a disk that fills during an export leaves the earlier file', async () => {
  const folder = scratchFolder();
  const scene = await writeEnvi(join(scratchFolder(), 'field.img'), syntheticSource(200, 200, meadow(1)));
  writeFileSync(join(folder, 'out.tif'), 'earlier');
  const { status, stderr } = spawnSync('sh', [
    '-c',
    'ulimit -f 16; exec "$@"',
    'sh',
    process.execPath,
    CLI,
    'pca',
    scene,
    '--out',
    join(folder, 'out.tif'),
  ]);
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining('out.tif: the disk does not take')]);
  expect([readdirSync(folder), readFileSync(join(folder, 'out.tif'), 'utf8')]).toEqual([
    ['out.tif'],
    'earlier',
  ]);
});

test.skipIf(onWindows)('a read-only project can be read, and says why it cannot be changed', async () => {
  const { api, engine } = await withFlight();
  const { folder, db } = engine.project;
  await engine.openProject(scratchFolder());
  chmodSync(join(folder, '..'), 0o755);
  chmodSync(db.name, 0o444);
  chmodSync(folder, 0o555);
  onTestFinished(() => chmodSync(folder, 0o755));
  // Root may write anywhere, so it opens the project as nobody.
  const isRoot = process.geteuid() === 0;
  if (isRoot) process.seteuid(65_534);
  const opening = engine.openProject(folder);
  if (isRoot) process.seteuid(0);
  await opening;
  expect((await api('project')).isReadOnly).toBe(true);
  expect((await api('visibility/scenes/1')).targets).toHaveLength(1);
  // Its grades were never stored.
  expect((await api('grades/scenes/1')).targets[0].graded).not.toBeNull();
  await expect(api('targets/1', mark())).rejects.toThrow('The project is read-only');
});

test('a worker that crashes fails its job, and the next job runs', async () => {
  const runner = new ThreadRunner({ threads: 1 });
  const { api, job, engine } = await withFlight(runner);
  await api('reports/draft', {});

  await vi.waitUntil(() => runner.seats[0]?.isTaken, { interval: 1 });
  await runner.seats[0].thread.worker.terminate();
  await engine.jobs.settled();
  expect(engine.jobs.list()[0]).toMatchObject({
    state: 'failed',
    message: expect.stringContaining('stopped'),
  });
  expect((await job('reports/draft', {})).state).toBe('done');
});

test('two instances on one project keep each other’s edits', async () => {
  const { engine } = await withFlight();
  const { folder } = engine.project;
  const hosts = await Promise.all([1, 2].map(() => startHost(scratchFolder(), [folder])));
  onTestFinished(() => Promise.all(hosts.map(({ stop }) => stop())));
  await Promise.all(hosts.flatMap(({ api }) => Array.from({ length: 25 }, () => api('targets/1', mark()))));
  expect((await hosts[0].api('scenes/1')).targets).toHaveLength(51);
  const project = openProject(folder);
  expect(project.db.pragma('integrity_check', { simple: true })).toBe('ok');
  project.db.close();
});

test('neither the app nor a command touches the network unless given a queue', async () => {
  const home = scratchFolder();
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(resolve('test/support/no-network.cjs'))}`,
    NETWORK_LOG: join(home, 'log'),
  };
  const host = await startHost(home, [], env);
  onTestFinished(() => host.stop());
  await host.settled();
  await host.api('reports/draft', {});
  await host.api('detection/run', { sceneIds: [1], settings: DEFAULT_DETECTOR });
  expect((await host.settled()).map(({ state }) => state)).toEqual(['done', 'done', 'done']);
  const scene = join(home, 'Sample project/imagery/survey/orthophoto.tif');
  await bandsightJson(['detect', scene, '--out', join(home, 'scores.tif')], env);
  expect(existsSync(env.NETWORK_LOG)).toBe(false);

  // The watch does work. It refuses this connection before any is made.
  await bandsight(['info', scene, '--queue', 'redis://127.0.0.1:9'], env);
  expect(readFileSync(env.NETWORK_LOG, 'utf8')).toContain('connect');
});
