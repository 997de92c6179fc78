import { zValidator } from '@hono/zod-validator';
import type { ValidationTargets } from 'hono';
import { z } from 'zod';
import { InputError } from '#main/shared/input-error';

/** Checks a part of the request. A mismatch is bad input, reported with the field's name. */
export function validate<Target extends keyof ValidationTargets, Schema extends z.ZodType>(
  target: Target,
  schema: Schema,
) {
  return zValidator(target, schema, (result): void => {
    if (result.success) return;
    const [{ path, message }] = result.error.issues;
    throw new InputError(path.length ? `${path.join('.')}: ${message}` : message);
  });
}

/** A whole number in a path or query. */
export const wholeNumber = z.coerce.number().int().nonnegative();
export const idParam = validate('param', z.object({ id: wholeNumber }));
export const sceneIds = z.array(z.int());
/** A name that the user typed. */
export const userName = z.string().trim().min(1).max(120);

const coordinate = z.number().min(-1e8).max(1e8);
export const point = z.tuple([coordinate, coordinate]);
export const outline = z.array(z.array(z.array(point).min(4)).min(1)).min(1);
