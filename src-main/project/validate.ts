import type { Env, MiddlewareHandler, ValidationTargets } from 'hono';
import { validator } from 'hono/validator';
import * as z from 'zod';
import { parseSettings, pathField } from '#main/shared/fields';

/** A path or query is text, whatever it is parsed to. */
type Sent<Target, Schema extends z.ZodType> = Target extends 'json'
  ? z.input<Schema>
  : { [Key in keyof z.input<Schema>]: string };

type Checked<Target extends keyof ValidationTargets, Schema extends z.ZodType> = MiddlewareHandler<
  Env,
  string,
  { in: Record<Target, Sent<Target, Schema>>; out: Record<Target, z.output<Schema>> }
>;

/** Checks a part of the request, as a command checks its options. */
export function validate<Target extends keyof ValidationTargets, Schema extends z.ZodType>(
  target: Target,
  schema: Schema,
): Checked<Target, Schema> {
  return validator(target, (given) => parseSettings(schema, given)) as Checked<Target, Schema>;
}

/** A whole number in a path or query. */
export const wholeNumber = z.coerce.number().int().nonnegative();
export const idParam = validate('param', z.object({ id: wholeNumber }));
export const sceneIds = z.array(z.int());
export const someScenes = validate('json', z.object({ sceneIds }));
export const pathBody = validate('json', z.object({ path: pathField }));

/** A body that changes only the fields in which `to` differs from `from`, so that quick edits do not overwrite each other. */
export function changeOf<Schema extends z.ZodType>(
  schema: Schema,
): Checked<'json', z.ZodObject<{ from: z.ZodOptional<Schema>; to: Schema }>> {
  return validate('json', z.object({ from: schema.optional(), to: schema }));
}
