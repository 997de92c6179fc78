import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { formatVersion, MIGRATIONS, migrate } from '#main/store/migrate';
import { openProject } from '#main/store/project';
import { scratchFolder } from '../../support/scratch';

it('refuses a project from a newer version, and leaves it untouched', () => {
  const { db, folder } = openProject(scratchFolder());
  db.pragma('user_version = 99');
  db.close();
  const before = readFileSync(db.name);
  expect(() => openProject(folder)).toThrow('made by a newer Bandsight');
  expect(readFileSync(db.name).equals(before)).toBe(true);
});

it('migrates after a backup, wholly or not at all', () => {
  const { db } = openProject(scratchFolder());
  const version = formatVersion(db);
  expect(() => migrate(db, [...MIGRATIONS, 'CREATE TABLE added (x)', 'NOT SQL'])).toThrow();
  expect([formatVersion(db), db.pragma('table_info(added)')]).toEqual([version, []]);
  migrate(db, [...MIGRATIONS, 'CREATE TABLE added (x)']);
  expect([formatVersion(db), existsSync(`${db.name}.format-${version}.backup`)]).toEqual([version + 1, true]);
  db.close();
});
