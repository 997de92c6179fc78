import { categoryColour } from '#main/shared/colour-ramps';
import { InputError } from '#main/shared/input-error';
import type { TargetClass } from '#main/shared/target';
import { presetGroup } from '#main/shared/targets/target-groups';
import { atomically, type Project } from './project';

export function listClasses({ db }: Project): (TargetClass & { targetCount: number })[] {
  return db
    .prepare<[], TargetClass & { targetCount: number }>(
      `SELECT name, colour, target_group AS "group", count(targets.id) AS targetCount
       FROM classes LEFT JOIN targets ON class = name GROUP BY name ORDER BY name COLLATE NOCASE`,
    )
    .all();
}

export function listGroups({ db }: Project): string[] {
  return db.prepare<[], string>('SELECT name FROM target_groups ORDER BY rowid').pluck().all();
}

/** Adds the class unless it is there, in the group that its name suggests. */
export function ensureClass({ db }: Project, name: string, colour?: string): void {
  const count = db.prepare<[], number>('SELECT count(*) FROM classes').pluck().get() ?? 0;
  db.prepare(
    'INSERT OR IGNORE INTO classes VALUES (?, ?, (SELECT name FROM target_groups WHERE name = ?))',
  ).run(name, colour ?? categoryColour(count), presetGroup(name));
}

/** Changes the class called `name`, or with null adds one. Its targets follow a new name. */
export function saveClass(project: Project, name: string | null, changed: TargetClass): void {
  atomically(project, () => {
    if (changed.name !== name && listClasses(project).some((other) => other.name === changed.name)) {
      throw new InputError(`There is already a class called "${changed.name}".`);
    }
    ensureClass(project, name ?? changed.name);
    if (changed.group !== null) addGroup(project, changed.group);
    project.db
      .prepare('UPDATE classes SET name = ?, colour = ?, target_group = ? WHERE name = ?')
      .run(changed.name, changed.colour, changed.group, name ?? changed.name);
  });
}

export function removeClass(project: Project, name: string): void {
  if (listClasses(project).find((other) => other.name === name)?.targetCount) {
    throw new InputError(`Class "${name}" still has targets.`);
  }
  project.db.prepare('DELETE FROM classes WHERE name = ?').run(name);
}

export function addGroup({ db }: Project, name: string): void {
  db.prepare('INSERT OR IGNORE INTO target_groups VALUES (?)').run(name);
}

export function renameGroup(project: Project, name: string, newName: string): void {
  if (listGroups(project).includes(newName))
    throw new InputError(`There is already a group called "${newName}".`);
  project.db.prepare('UPDATE target_groups SET name = ? WHERE name = ?').run(newName, name);
}

/** Its classes stay, without a group. */
export function removeGroup({ db }: Project, name: string): void {
  db.prepare('DELETE FROM target_groups WHERE name = ?').run(name);
}
