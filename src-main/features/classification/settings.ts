import { z } from 'zod';
import { userName } from '#main/project/validate';
import {
  CLASSIFY_METHODS,
  type ClassifyMethod,
  CLASSIFY_LIMITS as LIMITS,
} from '#main/shared/classification/classification';
import { LONGEST_EXPRESSION } from '#main/shared/imagery/formula';

export const variant = z.object({
  method: z.enum(Object.keys(CLASSIFY_METHODS) as ClassifyMethod[]),
  bands: z.array(userName).min(1).nullable(),
});

export const recipe = z.object({
  settings: variant.extend({
    components: z.int().min(1).nullable(),
    leftOut: z.array(userName),
    rules: z
      .array(z.object({ className: userName, condition: z.string().max(LONGEST_EXPRESSION) }))
      .max(LIMITS.rules),
    trees: z.int().min(1).max(LIMITS.trees),
    hidden: z.int().min(1).max(LIMITS.hidden),
    clusters: z.int().min(2).max(LIMITS.clusters),
    segment: z.int().min(2).max(LIMITS.segment).nullable(),
    seed: z.int(),
  }),
  finish: z.object({
    reject: z.number().min(0).max(1),
    majority: z.int().min(1).max(LIMITS.majority),
    sieve: z.int().min(1).max(LIMITS.sieve),
  }),
  savedModel: z.string().min(1).nullable(),
  colours: z.record(userName, z.string().regex(/^#[\da-f]{6}$/i)),
});
