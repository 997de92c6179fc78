import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openCopy, openDatabase } from '#main/formats/sqlite';
import { unzipFiles, zipFiles } from '#main/formats/zip';
import { openAtStart } from '#main/hosts/open-at-start';
import { exportFolder } from '#main/project/export-project';
import { importProject } from '#main/project/import-project';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { writeFlight } from '../../support/captures';
import { CLI } from '../../support/cli';
import { startEngine } from '../../support/engine';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const PAGE_BYTES = 4096;
const work = new Work(inlineRunner);
const onWindows = process.platform === 'win32';

/** An engine whose last project has a scene, and a note that fills pages of its own. It is closed again. */
async function withLastProject() {
  const started = await startEngine();
  const { api, done, engine } = started;
  const folder = scratchFolder();
  const flight = await writeFlight(scratchFolder(), ['wood_0']);
  await engine.openProject(folder);
  await done('scenes/import', { path: flight });
  await api('targets/1', {
    remove: [],
    save: [{ className: 'net', note: 'x'.repeat(5000), outline: rectangle(20, 20, 6, 6) }],
  });
  await engine.openStandIn();
  return { ...started, folder, flight, file: join(folder, 'project.bandsight') };
}

async function exported(folder, withImagery = true) {
  const path = join(scratchFolder(), 'project.zip');
  await exportFolder(folder, path, withImagery, work);
  return unzipFiles(readFileSync(path));
}

async function imported(files) {
  const path = join(scratchFolder(), 'project.zip');
  writeFileSync(path, await zipFiles(files));
  await importProject(path, `${path} copy`, work);
  return `${path} copy`;
}

test.each([
  ['overwritten', (file) => writeFileSync(file, 'x'.repeat(9000)), 'database is damaged'],
  ['emptied', (file) => writeFileSync(file, ''), 'database is damaged'],
  [
    'cut short',
    (file) => writeFileSync(file, readFileSync(file).subarray(0, 5 * PAGE_BYTES)),
    'database is damaged',
  ],
  ['newer', (file) => openDatabase(file).exec('PRAGMA user_version = 99').close(), 'a newer Bandsight'],
])(
  'the app starts when the last project is %s, names the cause, and leaves it untouched',
  async (_, spoil, cause) => {
    const { api, engine, file, flight, folder } = await withLastProject();
    spoil(file);
    const before = readFileSync(file);
    await openAtStart(engine);
    expect(await api('project')).toMatchObject({
      name: 'My project',
      notice: expect.stringContaining(cause),
    });
    await engine.home.noteOpened(folder);
    await openAtStart(engine, flight);
    await engine.jobs.settled();
    expect([(await api('project')).notice, (await api('scenes/1')).name]).toEqual([
      expect.stringContaining(folder),
      'wood_0',
    ]);
    expect(readFileSync(file).equals(before)).toBe(true);
  },
);

test.skipIf(onWindows)('the app starts on a disk that takes no more, and says so', async () => {
  const { engine } = await withLastProject();
  const host = spawn(
    'sh',
    ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, CLI, 'open', '--browser'],
    {
      env: { ...process.env, BANDSIGHT_HOME: join(engine.home.ownProject, '..') },
    },
  );
  onTestFinished(() => void host.kill('SIGKILL'));
  const [warned, printed] = await Promise.all([once(host.stderr, 'data'), once(host.stdout, 'data')]);
  expect(String(warned)).toContain('the disk is full');
  expect(String(printed)).toContain('Bandsight is running');
});

test('a project with any one page zeroed is named as damaged, and nothing is exported', async () => {
  const { file, folder } = await withLastProject();
  const db = openDatabase(file).exec('VACUUM');
  db.close();
  const sound = readFileSync(file);
  const out = scratchFolder();
  for (let at = 0; at < sound.length; at += PAGE_BYTES) {
    writeFileSync(file, Buffer.from(sound).fill(0, at, at + PAGE_BYTES));
    await expect(exportFolder(folder, join(out, 'a.zip'), true, work), `page at ${at}`).rejects.toThrow(
      'is damaged',
    );
  }
  expect(readdirSync(out)).toEqual([]);
});

test.each(['classification', 'classification 1'])(
  'an imported project reaches only its own files until they are found again: %s',
  async (recipe) => {
    const { api, done, engine, flight, folder } = await withLastProject();
    const files = await exported(folder, false);
    const db = openCopy(Buffer.from(files['project.bandsight']));
    const classifier = join(flight, 'labels.yaml');
    db.prepare("INSERT INTO settings (name, value) VALUES (?, json_object('savedModel', ?))").run(
      recipe,
      classifier,
    );
    const copy = await imported({ ...files, 'project.bandsight': db.serialize() });
    expect(Object.keys(await exported(copy))).toEqual(['imagery.json', 'project.bandsight']);
    await engine.openProject(copy);
    expect(await api('classification/scenes/1/saved-model')).toEqual({ print: null });
    await expect(api('scenes/1')).rejects.toThrow('no such file');
    await done('scenes/1/relink', { path: flight });
    expect((await api('scenes/1')).targets).toHaveLength(2);
  },
);

test.each([
  ['in place', (name) => name],
  ['with its folder', (name) => `project/${name}`],
  ['by PowerShell', (name) => `project/${name}`.replaceAll('/', '\\')],
])('an export that is unzipped and compressed again %s is imported', async (_, rename) => {
  const { api, engine, folder } = await withLastProject();
  const files = Object.entries(await exported(folder)).map(([name, bytes]) => [rename(name), bytes]);
  await engine.openProject(
    await imported({ ...Object.fromEntries(files), '__MACOSX/project/._imagery.json': Buffer.of(0) }),
  );
  expect((await api('scenes/1')).targets).toHaveLength(2);
});

test('nothing is saved over a scene’s labels or the project’s journal', async () => {
  const { api, engine, file, flight, folder } = await withLastProject();
  await engine.openProject(folder);
  writeFileSync(join(flight, 'captures/wood_0_labels.tif'), 'labels');
  for (const name of ['targets/wood_0.png', 'captures/wood_0_labels.tif', 'labels.yaml'])
    await expect(api('targets/1/raster', { path: join(flight, name) })).rejects.toThrow('holds the labels');
  for (const ending of ['', '-wal', '-shm', '-journal'])
    await expect(api('targets/1/raster', { path: file + ending })).rejects.toThrow('a project’s database');
});

test.skipIf(onWindows)(
  'an export that is killed leaves nothing in the temporary folder, and the next one tidies up',
  async () => {
    const { folder, flight } = await withLastProject();
    // Opening a pipe that nobody writes to holds the export in mid-file.
    const pipe = join(flight, 'captures/wood_0_nir.ovr');
    spawnSync('mkfifo', [pipe]);
    const temporary = scratchFolder();
    const out = scratchFolder();
    const path = join(out, 'a.zip');
    const command = spawn(process.execPath, [CLI, 'project', 'export', folder, '--out', path], {
      env: { ...process.env, TMPDIR: temporary },
    });
    onTestFinished(() => void command.kill('SIGKILL'));
    await vi.waitUntil(() => readdirSync(out).some((name) => statSync(join(out, name)).size > PAGE_BYTES), {
      timeout: 60_000,
    });
    command.kill('SIGKILL');
    await once(command, 'exit');
    expect([readdirSync(temporary), existsSync(path)]).toEqual([[], false]);
    rmSync(pipe);
    await exportFolder(folder, path, true, work);
    expect(readdirSync(out)).toEqual(['a.zip']);
  },
);
