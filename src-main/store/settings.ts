import type * as z from 'zod';
import { parseSettings } from '#main/shared/fields';
import type { Edit } from '#main/shared/history';
import { InputError, messageOf } from '#main/shared/input-error';
import type { Change } from '#main/shared/merge';
import { applyChange, isEqual, labelOfChange } from '#main/shared/merge';
import type { Project } from './project';

/** One of a project's settings, which is parsed by its schema whenever it is read. */
export interface StoredSetting<Value> {
  read(project: Project): Value;
  save(project: Project, value: Value): void;
  /** Changes only the fields in which `to` differs from `from`, and refuses what the schema does. */
  change(project: Project, change: Partial<Change<unknown>>): void;
}

function parsedValue<Schema extends z.ZodType>(
  { db }: Project,
  table: string,
  name: string,
  schema: Schema,
  initial: unknown,
): z.output<Schema> {
  const value = db.prepare<[string], string>(`SELECT value FROM ${table} WHERE name = ?`).pluck().get(name);
  try {
    return parseSettings(schema, value === undefined ? initial : JSON.parse(value));
  } catch (error) {
    throw new InputError(`The project’s setting “${name}” is damaged. ${messageOf(error)}`);
  }
}

function saveValue({ db }: Project, table: string, name: string, value: unknown): void {
  db.prepare(
    `INSERT INTO ${table} (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value`,
  ).run(name, JSON.stringify(value));
}

/** Saving it is the edit that `about` describes. `initial` is parsed too, so it may leave the schema's defaults out. */
export function storedSetting<Schema extends z.ZodType>(
  name: string,
  schema: Schema,
  initial: z.input<Schema>,
  about: Edit,
): StoredSetting<z.output<Schema>> {
  const read = (project: Project): z.output<Schema> =>
    parsedValue(project, 'settings', name, schema, initial);
  const save = (project: Project, value: unknown, label: string = about.label): void =>
    project.history.edit({ ...about, label }, () => saveValue(project, 'settings', name, value));
  return {
    read,
    save,
    change: (project, change) => {
      const current = read(project);
      const changed = parseSettings(schema, applyChange(change, current));
      if (!isEqual(changed, current)) save(project, changed, labelOfChange(about.label, current, changed));
    },
  };
}

/** A note of the app's own. Saving it is no edit. */
export function bookmark<Schema extends z.ZodType>(
  name: string,
  schema: Schema,
  initial: z.input<Schema>,
): Omit<StoredSetting<z.output<Schema>>, 'change'> {
  return {
    read: (project) => parsedValue(project, 'bookmarks', name, schema, initial),
    save: (project, value) => saveValue(project, 'bookmarks', name, value),
  };
}
