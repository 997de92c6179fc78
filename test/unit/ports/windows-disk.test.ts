import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { extractArchive, writeArchive } from '#main/formats/archive';
import { discard } from '#main/formats/change-files';
import { findSidecar } from '#main/formats/sidecars';
import { writeWholeFile } from '#main/formats/write-whole';
import { Home } from '#main/project/home';
import { refuseClashes } from '#main/scenes/source-files';
import { userMessage } from '#main/shared/input-error';
import { openProject } from '#main/store/project';
import { storedPath } from '#main/store/stored-path';
import { scratchFolder } from '../../support/scratch';
import { windowsDisk } from '../../support/windows-disk';

const ruled = vi.hoisted(
  () => async (original) => (await import('../../support/windows-disk')).underWindowsRules(await original()),
);
vi.mock('node:fs', (original) => ruled(original));
vi.mock('node:fs/promises', (original) => ruled(original));

afterEach(() => {
  windowsDisk.roots.clear();
  windowsDisk.held.clear();
});

const contents = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

function closedProject(folder) {
  const project = openProject(folder);
  project.db.close();
  return project;
}

describe('a disk that imitates Windows’ refusals, and is not NTFS', () => {
  test('a file and a project are saved to a drive’s root', async () => {
    const root = scratchFolder();
    windowsDisk.roots.add(root);
    await writeWholeFile(join(root, 'grades.csv'), 'new');
    closedProject(root);
    expect(readdirSync(root)).toEqual(['grades.csv', 'project.bandsight']);
  });

  test('a file and a new database that a scanner holds for a moment get their names', async () => {
    const folder = scratchFolder();
    windowsDisk.held.set(/\.partial$/, 2);
    await writeWholeFile(join(folder, 'grades.csv'), 'new');
    windowsDisk.held.set(/\.partial$/, 2);
    closedProject(folder);
    expect(readdirSync(folder)).toEqual(['grades.csv', 'project.bandsight']);
  });

  test('a result is kept beside a file that stays open, under a name that is free', async () => {
    const folder = scratchFolder();
    const path = join(folder, 'grades.csv');
    writeFileSync(path, 'open');
    writeFileSync(join(folder, 'grades (2).csv'), 'other');
    windowsDisk.held.set(path, Number.POSITIVE_INFINITY);
    expect(await writeWholeFile(path, 'new').catch(userMessage)).toBe(
      `${path}: it is open in another program, or may not be replaced. The result was saved as ${join(folder, 'grades (3).csv')}.`,
    );
    expect(contents(folder)).toEqual({
      'grades.csv': 'open',
      'grades (2).csv': 'other',
      'grades (3).csv': 'new',
    });
  });

  test('a result that is itself held stays where the message says', async () => {
    windowsDisk.held.set(/\.partial$/, Number.POSITIVE_INFINITY);
    const message = await writeWholeFile(join(scratchFolder(), 'map.tif'), 'new').catch(userMessage);
    windowsDisk.held.clear();
    expect(readFileSync(/saved as (.*)\.$/.exec(message)[1], 'utf8')).toBe('new');
  });

  test('tidying up passes over what is open, and deletes it once it is not', async () => {
    const draft = join(scratchFolder(), 'draft.pdf');
    writeFileSync(draft, '');
    windowsDisk.held.set(draft, 1);
    await discard(draft);
    expect(existsSync(draft)).toBe(true);
    await discard(draft);
    expect(existsSync(draft)).toBe(false);
  });
});

describe('names that differ in case, where links stand in for a disk that ignores it', () => {
  test('a project is the same one in either spelling, and its imagery moves with it', async () => {
    const folder = scratchFolder();
    const [stored, typed] = ['Sample project', 'sample PROJECT'].map((name) => join(folder, name));
    const first = closedProject(stored);
    if (!existsSync(typed)) symlinkSync(stored, typed);
    const again = closedProject(typed);
    const home = new Home(folder);
    expect([again.id, again.folder]).toEqual([first.id, home.sampleProject]);
    expect(storedPath(again, join(stored, 'imagery', 'a.tif'))).toBe('imagery/a.tif');
    await home.noteOpened(stored);
    await home.noteOpened(typed);
    expect(home.recentProjects()).toEqual([stored]);
  });

  test('two outputs may not differ only in case', () => {
    const outputs = ['found.csv', 'Found.CSV'].map((name) => join('results', name));
    expect(() => refuseClashes(outputs, [])).toThrow('two outputs have this name');
  });

  test('a file is not its own sidecar', () => {
    const path = join(scratchFolder(), 'cube.hdr');
    writeFileSync(path, '');
    if (!existsSync(path.replace(/hdr$/, 'HDR'))) symlinkSync(path, path.replace(/hdr$/, 'HDR'));
    expect(findSidecar(path, '.hdr')).toBeUndefined();
  });

  test('one file of an archive never takes the place of another', async () => {
    const folder = scratchFolder();
    const [zip, out] = [join(folder, 'project.zip'), join(folder, 'out')];
    await writeArchive(
      zip,
      ['mark', 'A.tif', 'a.tif'].map((name) => [name, Buffer.from(name)]),
      () => {},
    );
    mkdirSync(out);
    if (!existsSync(join(folder, 'OUT'))) symlinkSync('A.tif', join(out, 'a.tif'));
    await expect(extractArchive(zip, out, 'mark', () => {})).rejects.toThrow(
      'cannot tell a.tif from another',
    );
    expect(readFileSync(join(out, 'A.tif'), 'utf8')).toBe('A.tif');
  });
});
