import * as z from 'zod';
import type { ClassifySettings, MapFinish, Recipe } from '#main/shared/classification/classification';
import {
  CLASSIFY_LIMITS,
  CLASSIFY_METHODS,
  DEFAULT_CLASSIFY,
  NO_FINISH,
} from '#main/shared/classification/classification';
import {
  bandsField,
  colourField,
  expecting,
  listOf,
  nameOf,
  numberIn,
  oneOf,
  pathField,
  seedField,
  wholeIn,
} from '#main/shared/fields';
import { LONGEST_EXPRESSION } from '#main/shared/imagery/formula';

const LIMITS = CLASSIFY_LIMITS;
const MOST_VARIANTS = 60;

export const landClassName = nameOf('the class');
export const componentsField = wholeIn('the number of components', 1, 4096).nullable().default(null);

const methodVariant = z.object({
  method: oneOf('the method', CLASSIFY_METHODS).default(DEFAULT_CLASSIFY.method),
  bands: bandsField,
});

const rule = z.object({
  className: landClassName,
  condition: z
    .string()
    .max(LONGEST_EXPRESSION, expecting(`at most ${LONGEST_EXPRESSION} characters`, 'a rule')),
});

export const classifySettings = methodVariant.extend({
  components: componentsField,
  leftOut: z.array(landClassName).default([]),
  rules: listOf('the rules', rule, 0, LIMITS.rules).default([]),
  trees: wholeIn('the number of trees', 1, LIMITS.trees).default(DEFAULT_CLASSIFY.trees),
  hidden: wholeIn('the hidden units', 1, LIMITS.hidden).default(DEFAULT_CLASSIFY.hidden),
  clusters: wholeIn('the number of clusters', 2, LIMITS.clusters).default(DEFAULT_CLASSIFY.clusters),
  segment: wholeIn('an object’s side', 2, LIMITS.segment).nullable().default(null),
  seed: seedField,
}) satisfies z.ZodType<ClassifySettings>;

export const finishSettings = z.object({
  reject: numberIn('the least confidence', 0, 1).default(NO_FINISH.reject),
  majority: wholeIn('the majority filter’s side', 1, LIMITS.majority)
    .refine((side) => side % 2 === 1, expecting('an odd side, such as 3 or 5,', 'the majority filter'))
    .default(NO_FINISH.majority),
  sieve: wholeIn('the sieve', 1, LIMITS.sieve).default(NO_FINISH.sieve),
}) satisfies z.ZodType<MapFinish>;

export const recipeSettings = z.object({
  settings: classifySettings.prefault({}),
  finish: finishSettings.prefault({}),
  savedModel: pathField.nullable().default(null),
  colours: z.record(landClassName, colourField).default({}),
}) satisfies z.ZodType<Recipe>;

export const methodVariants = listOf('the methods to compare', methodVariant, 1, MOST_VARIANTS);

export const componentSettings = z.object({ bands: bandsField, count: componentsField });
