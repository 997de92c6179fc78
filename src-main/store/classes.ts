import { categoryColour } from '#main/shared/colour-ramps';
import { InputError } from '#main/shared/input-error';
import type { TargetClass } from '#main/shared/target';
import { presetGroup } from '#main/shared/targets/target-groups';
import type { Project } from './project';

export type StoredClass = TargetClass & { id: number; targetCount: number };

export function listClasses({ db }: Project): StoredClass[] {
  return db
    .prepare<[], StoredClass>(
      `SELECT id, name, colour, target_group AS "group", coalesce(count, 0) AS targetCount FROM classes LEFT JOIN (
         SELECT class, count(*) AS count FROM views JOIN scenes ON scenes.id = scene_id
         WHERE verdict = 'confirmed' AND NOT views.is_removed AND NOT scenes.is_removed GROUP BY class
       ) ON class = name ORDER BY name COLLATE NOCASE`,
    )
    .all();
}

export function listGroups({ db }: Project): string[] {
  return db.prepare<[], string>('SELECT name FROM target_groups ORDER BY id').pluck().all();
}

/** Adds the class unless it is there, in the group that its name suggests. */
export function ensureClass({ db }: Project, name: string, colour?: string): void {
  if (db.prepare('SELECT 1 FROM classes WHERE name = ?').get(name)) return;
  const count = db.prepare<[], number>('SELECT count(*) FROM classes').pluck().get() ?? 0;
  db.prepare(
    'INSERT INTO classes (name, colour, target_group) VALUES (?, ?, (SELECT name FROM target_groups WHERE name = ?))',
  ).run(name, colour ?? categoryColour(count), presetGroup(name));
}

function ensureGroup({ db }: Project, name: string): void {
  db.prepare('INSERT INTO target_groups (name) VALUES (?) ON CONFLICT DO NOTHING').run(name);
}

/** Turns `from` into `to`, where null is absence. Only fields that differ change, and views follow a new name. */
export function changeClass(
  project: Project,
  from: (TargetClass & { id?: number }) | null,
  to: TargetClass | null,
): void {
  const { db, history } = project;
  const label = `${from ? (to ? 'changing' : 'removing') : 'adding'} the class ${(from ?? to)?.name}`;
  history.edit({ label }, () => {
    const classes = listClasses(project);
    const old =
      from && classes.find(({ id, name }) => (from.id === undefined ? name === from.name : id === from.id));
    if (from && !old) throw new InputError(`There is no longer a class called "${from.name}".`);
    if (!to) {
      if (old?.targetCount) throw new InputError(`Class "${old.name}" still has targets.`);
      db.prepare('DELETE FROM classes WHERE id = ?').run(old?.id);
      return;
    }
    const field = <Key extends keyof TargetClass>(key: Key): TargetClass[Key] =>
      old && from?.[key] === to[key] ? old[key] : to[key];
    const name = field('name');
    const group = field('group');
    if (classes.some((other) => other !== old && other.name === name))
      throw new InputError(`There is already a class called "${name}".`);
    const oldName = old?.name ?? name;
    ensureClass(project, oldName);
    if (group !== null) ensureGroup(project, group);
    db.prepare('UPDATE classes SET name = ?, colour = ?, target_group = ? WHERE name = ?').run(
      name,
      field('colour'),
      group,
      oldName,
    );
    db.prepare('UPDATE views SET class = ? WHERE class = ?').run(name, oldName);
  });
}

/** The same for a group. Its classes follow a new name, and outlast its removal. */
export function changeGroup(project: Project, from: string | null, to: string | null): void {
  const { db, history } = project;
  history.edit(
    { label: `${from ? (to ? 'renaming' : 'removing') : 'adding'} the group ${from ?? to}` },
    () => {
      if (to !== null && listGroups(project).includes(to))
        throw new InputError(`There is already a group called "${to}".`);
      if (from === null) return void (to && ensureGroup(project, to));
      if (to === null) db.prepare('DELETE FROM target_groups WHERE name = ?').run(from);
      else db.prepare('UPDATE target_groups SET name = ? WHERE name = ?').run(to, from);
      db.prepare('UPDATE classes SET target_group = ? WHERE target_group = ?').run(to, from);
    },
  );
}
