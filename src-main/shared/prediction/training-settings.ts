import { z } from 'zod';
import { DEFAULT_SEED } from '../random';

const MAX_SETTINGS = 400;
const values = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).min(1).max(20);
const whole = (low: number, high: number): z.ZodArray<z.ZodNumber> => values(z.int().min(low).max(high));
const share = values(z.number().positive().max(1));
const isBounded = (grid: Record<string, unknown[]>): boolean =>
  Object.values(grid).reduce((count, tried) => count * tried.length, 1) <= MAX_SETTINGS;
const TOO_LARGE = `A grid may hold ${MAX_SETTINGS} settings.`;

/** The values to try for each parameter of the paper's Table 4. */
export const gridsSchema = z.strictObject({
  svr: z
    .strictObject({ epsilon: values(z.number().min(0).max(1)), c: values(z.number().positive().max(1e4)) })
    .refine(isBounded, TOO_LARGE),
  forest: z
    .strictObject({
      trees: whole(1, 1000),
      minLeaf: whole(1, 1000),
      minSplit: whole(2, 1000),
      features: values(z.union([z.enum(['sqrt', 'all']), z.int().min(1).max(46)])),
      fraction: share,
    })
    .refine(isBounded, TOO_LARGE),
  boosting: z
    .strictObject({
      rounds: whole(1, 2000),
      eta: share,
      depth: whole(1, 16),
      lambda: values(z.number().min(0).max(1e4)),
    })
    .refine(isBounded, TOO_LARGE),
});
export type Grids = z.infer<typeof gridsSchema>;

export const GRID_PRESETS: Record<'standard' | 'quick', Grids> = {
  standard: {
    svr: { epsilon: [0.0005, 0.001, 0.002, 0.005, 0.01], c: [0.001, 0.003, 0.01, 0.03, 0.1] },
    forest: {
      trees: [14, 28, 46],
      minLeaf: [1, 3, 9],
      minSplit: [5],
      features: ['sqrt', 'all'],
      fraction: [0.8],
    },
    boosting: { rounds: [50, 100, 150], eta: [0.1], depth: [2, 4, 6], lambda: [1, 25] },
  },
  quick: {
    svr: { epsilon: [0.001, 0.005], c: [0.01, 0.1] },
    forest: { trees: [14, 28], minLeaf: [1, 5], minSplit: [5], features: ['sqrt'], fraction: [0.8] },
    boosting: { rounds: [40, 80], eta: [0.1], depth: [2, 3], lambda: [5] },
  },
};

export const trainingSchema = z.object({
  /** The target groups to train besides `any`; null is all. */
  groups: z.array(z.string()).nullable().default(null),
  contextBand: z.string().min(1).default('vis'),
  /** Rank NDVI, NDRE, GNDVI and BNDVI too. */
  indices: z.boolean().default(false),
  /** Which split's figures come first. Both are always measured. */
  split: z.enum(['held-out', 'random']).default('held-out'),
  /** `paper` is Table 4's settings, without a search. */
  grids: z.union([z.literal('paper'), gridsSchema]).default(GRID_PRESETS.standard),
  seed: z
    .int()
    .min(0)
    .max(2 ** 32 - 1)
    .default(DEFAULT_SEED),
});
export type TrainingSettings = z.infer<typeof trainingSchema>;
