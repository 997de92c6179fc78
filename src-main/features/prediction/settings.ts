import * as z from 'zod';
import { listOf, nameOf, numberAbove, numberIn, oneOf, seedField, wholeIn } from '#main/shared/fields';
import { ANY_GROUP, MODEL_KINDS } from '#main/shared/prediction/prediction';
import type { Grids, TrainingSettings } from '#main/shared/prediction/training-settings';
import { DEFAULT_TRAINING } from '#main/shared/prediction/training-settings';

const MAX_SETTINGS = 400;
const MOST_VALUES = 20;
const TOO_LARGE = `A grid may hold ${MAX_SETTINGS} settings.`;

const isBounded = (grid: Record<string, unknown[]>): boolean =>
  Object.values(grid).reduce((count, tried) => count * tried.length, 1) <= MAX_SETTINGS;

function tried(setting: string, field: typeof wholeIn, low: number, high: number): z.ZodArray<z.ZodNumber> {
  return listOf(`the values of ${setting}`, field(setting, low, high), 1, MOST_VALUES);
}

const featuresPerSplit = z.union([
  oneOf('the forest’s features, or a number to 46', ['sqrt', 'all']),
  wholeIn('the forest’s features', 1, 46),
]);

export const gridSettings = z.strictObject({
  svr: z
    .strictObject({
      epsilon: tried('the SVR’s epsilon', numberIn, 0, 1),
      c: tried('the SVR’s c', numberAbove, 0, 1e4),
    })
    .refine(isBounded, TOO_LARGE),
  forest: z
    .strictObject({
      trees: tried('the forest’s trees', wholeIn, 1, 1000),
      minLeaf: tried('the forest’s smallest leaf', wholeIn, 1, 1000),
      minSplit: tried('the forest’s smallest split', wholeIn, 2, 1000),
      features: listOf('the values of the forest’s features', featuresPerSplit, 1, MOST_VALUES),
      fraction: tried('the forest’s fraction', numberAbove, 0, 1),
    })
    .refine(isBounded, TOO_LARGE),
  boosting: z
    .strictObject({
      rounds: tried('boosting’s rounds', wholeIn, 1, 2000),
      eta: tried('boosting’s eta', numberAbove, 0, 1),
      depth: tried('boosting’s depth', wholeIn, 1, 16),
      lambda: tried('boosting’s lambda', numberIn, 0, 1e4),
    })
    .refine(isBounded, TOO_LARGE),
}) satisfies z.ZodType<Grids>;

const groupField = nameOf('the target group').default(ANY_GROUP);

export const trainingSettings = z.object({
  groups: z.array(z.string()).nullable().default(DEFAULT_TRAINING.groups),
  contextBand: nameOf('the context band').default(DEFAULT_TRAINING.contextBand),
  indices: z.boolean().default(DEFAULT_TRAINING.indices),
  split: oneOf('the split', ['held-out', 'random']).default(DEFAULT_TRAINING.split),
  grids: z.union([gridSettings, z.literal('paper')]).default(DEFAULT_TRAINING.grids),
  seed: seedField,
}) satisfies z.ZodType<TrainingSettings>;

export const trainingRequest = z.object({
  name: nameOf('the model’s name'),
  sceneIds: z.array(z.int()),
  /** The choice of flights that gave those scenes, which is kept for the form. */
  flightIds: z.array(z.int()).default([]),
  settings: trainingSettings,
});
export type TrainingRequest = z.output<typeof trainingRequest>;

export const recommendSettings = z.object({
  group: groupField,
  kind: oneOf('the kind of model', MODEL_KINDS).optional(),
});
export type RecommendSettings = z.output<typeof recommendSettings>;

export const indexSettings = z.object({ group: groupField, seed: seedField });
export type IndexSettings = z.output<typeof indexSettings>;
