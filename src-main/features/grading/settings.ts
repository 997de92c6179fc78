import * as z from 'zod';
import { listOf, nameOf, oneOf, outlineField } from '#main/shared/fields';
import type { Background } from '#main/shared/grading/comparison';
import { MOST_COMPARED } from '#main/shared/grading/comparison';
import type { WeightSet } from '#main/shared/grading/grade';
import { BUILT_IN_WEIGHTS } from '#main/shared/grading/grade';
import { OBJECT_KINDS } from '#main/shared/target';

const INDICATOR_COUNT = BUILT_IN_WEIGHTS.weights.length;
const FOUR_WEIGHTS = 'Expected four weights, for SAC, SDC, ASC and STF, as in 0.4,0.1,0.2,0.3.';

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** In any proportion. They are scaled to sum to 1. */
export const weightsField = z
  .array(z.number(FOUR_WEIGHTS).min(0, FOUR_WEIGHTS))
  .length(INDICATOR_COUNT, FOUR_WEIGHTS)
  .refine((weights) => total(weights) > 0, FOUR_WEIGHTS)
  .transform((weights) => weights.map((weight) => weight / total(weights)));

export const weightSetFields = z.object({
  name: nameOf('the weights’ name'),
  weights: weightsField,
}) satisfies z.ZodType<WeightSet>;

export const assetName = nameOf('the asset’s name');

export const objectMarks = z.object({
  targetIds: z.array(z.int()),
  kind: oneOf('the kind', OBJECT_KINDS).optional(),
  isOwn: z.boolean().optional(),
});

export const backgroundList = listOf(
  'the backgrounds',
  z.object({
    name: nameOf('a background’s name'),
    outline: outlineField,
    landClass: nameOf('the class').optional(),
  }),
  0,
  MOST_COMPARED,
).refine(
  (list) => new Set(list.map(({ name }) => name)).size === list.length,
  'Two backgrounds have the same name.',
) satisfies z.ZodType<Background[]>;

export const comparedTargets = listOf('the targets to compare', z.int(), 0, MOST_COMPARED);

/** The indicators of pairings, best first. */
export const pairingOrder = listOf(
  'the pairs in order',
  z.array(z.number().nullable()).length(INDICATOR_COUNT),
  0,
  MOST_COMPARED ** 2,
);
