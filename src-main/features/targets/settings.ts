import * as z from 'zod';
import {
  colourField,
  expecting,
  nameOf,
  numberIn,
  outlineField,
  pathField,
  pointField,
} from '#main/shared/fields';
import { ANY_GROUP } from '#main/shared/prediction/prediction';
import type { TargetClass } from '#main/shared/target';

export const className = nameOf('the class');
export const noteField = z.string().max(5000, expecting('at most 5000 characters', 'a note'));

const targetFields = z.object({
  className,
  note: noteField,
  outline: outlineField,
});

export const targetChange = z.object({
  remove: z.array(z.int()),
  save: z.array(z.union([targetFields.partial().extend({ id: z.int() }), targetFields])),
});

export const groupName = nameOf('the group').refine(
  (name) => name.toLowerCase() !== ANY_GROUP,
  '"any" already stands for all targets.',
);

export const classFields = z.object({
  name: className,
  colour: colourField,
  group: groupName.nullable(),
}) satisfies z.ZodType<TargetClass>;

export const growSettings = z.object({ point: pointField, tolerance: numberIn('the tolerance', 0, 10) });

/** A file of outlines, and which part of it to read. */
export const outlineFile = z.object({
  path: pathField,
  layers: z.array(z.string()).optional(),
  field: nameOf('the attribute').optional(),
});
