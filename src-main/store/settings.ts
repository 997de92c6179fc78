import type * as z from 'zod';
import { parseSettings } from '#main/shared/fields';
import { InputError, messageOf } from '#main/shared/input-error';
import type { Project } from './project';

/** One of a project's settings, which is parsed by its schema whenever it is read. */
export interface StoredSetting<Value> {
  read(project: Project): Value;
  save(project: Project, value: Value): void;
}

/** `initial` is parsed too, so it may leave the schema's defaults out. */
export function storedSetting<Schema extends z.ZodType>(
  name: string,
  schema: Schema,
  initial: z.input<Schema>,
): StoredSetting<z.output<Schema>> {
  return {
    read({ db }) {
      const value = db
        .prepare<[string], string>('SELECT value FROM settings WHERE name = ?')
        .pluck()
        .get(name);
      try {
        return parseSettings(schema, value === undefined ? initial : JSON.parse(value));
      } catch (error) {
        throw new InputError(`The project’s setting “${name}” is damaged. ${messageOf(error)}`);
      }
    },
    save({ db }, value) {
      db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(name, JSON.stringify(value));
    },
  };
}
