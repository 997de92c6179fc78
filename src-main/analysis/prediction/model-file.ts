import * as z from 'zod';
import { decodeModel, encodeModel, type ModelFormat } from '#main/learning/model-file';
import { featuresSchema, normalisationSchema, svrSchema, treesSchema } from '#main/learning/model-schemas';
import {
  CONTEXT_NAMES,
  MODEL_KINDS,
  type OptimisedIndex,
  PAPER_LEARNERS,
  type TrainingReport,
} from '#main/shared/prediction/prediction';
import { richContextLength } from './band-looks';
import type { BandPredictor } from './band-predictor';

const FORMAT: ModelFormat = { name: 'bandsight band predictor', version: 1 };

const indexScore = z.object({ expression: z.string(), train: z.number(), test: z.number().nullable() });

export const optimisedIndex = z.object({
  group: z.string(),
  split: z.enum(['flight', 'site', 'capture', 'patch']).nullable(),
  linear: indexScore,
  ratio: indexScore,
  difference: indexScore,
  bestBand: z.object({ name: z.string(), tvi: z.number() }),
}) satisfies z.ZodType<OptimisedIndex>;

/** The lengths that the rest of the file must agree with. */
const outline = z.object({
  report: z.object({
    bands: z.array(z.string()).min(2),
    scenes: z.array(z.unknown()),
    samples: z.array(z.unknown()),
    groups: z.array(z.unknown()).min(1),
  }),
});

function reportSchema({
  report: { bands, scenes, samples },
}: z.infer<typeof outline>): z.ZodType<TrainingReport> {
  const below = ({ length }: unknown[]): z.ZodNumber => z.int().min(0).lt(length);
  const table = z.array(z.array(z.number().nullable()).min(1).max(5)).min(1).max(5);
  const byBand = z.array(z.array(z.number()).length(bands.length));
  const score = z.object({
    kind: z.enum(MODEL_KINDS),
    accuracy: table,
    low: table,
    high: table,
    overStatic: table.nullable(),
    overGeneral: table.nullable(),
    delivered: z.number(),
    predicted: byBand,
  });
  const evaluation = z
    .object({
      split: z.enum(['flight', 'site', 'capture', 'patch', 'random']),
      samples: z.array(below(samples)),
      actual: byBand,
      models: z.array(score).length(MODEL_KINDS.length),
    })
    .refine(
      ({ samples: tested, actual, models }) =>
        actual.length === tested.length &&
        models.every(
          ({ kind, predicted }, index) => kind === MODEL_KINDS[index] && predicted.length === tested.length,
        ),
      'expected each model to score each sample',
    );
  const tuning = z
    .object({
      candidates: z.array(z.record(z.string(), z.union([z.number(), z.string()]))),
      rmse: z.array(z.number()),
      chosen: z.int().min(0),
    })
    .refine(({ candidates, chosen }) => chosen < candidates.length, 'expected one of the candidates');
  const group = z.object({
    group: z.string(),
    sampleCount: z.int(),
    best: z.enum(MODEL_KINDS),
    staticOrder: z
      .array(z.string())
      .length(bands.length)
      .refine((order) => bands.every((band) => order.includes(band)), 'expected every band'),
    evaluations: z.array(evaluation).min(1),
    tuning: z.array(z.record(z.enum(PAPER_LEARNERS), tuning)).length(bands.length),
    importance: z.array(z.number()).length(CONTEXT_NAMES.length),
    search: z
      .object({
        sets: z.array(z.array(z.enum(bands)).min(1)).min(1),
        heldOut: z.object({ targets: z.int(), found: z.int(), foundInAll: z.int() }).nullable(),
      })
      .optional(),
  });
  return z.object({
    version: z.string(),
    seed: z.int(),
    bands: z.array(z.string()),
    contextBand: z.string(),
    window: z.int().min(16).max(1024).nullable(),
    scenes: z.array(z.object({ name: z.string(), flight: z.string() })),
    samples: z.array(
      z.object({
        scene: below(scenes),
        window: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
      }),
    ),
    groups: z.array(group),
    warnings: z.array(z.string()),
    indices: z.array(optimisedIndex).optional(),
  });
}

function predictorSchema(lengths: z.infer<typeof outline>): z.ZodType<BandPredictor> {
  const { bands, groups } = lengths.report;
  const normalisation = normalisationSchema(CONTEXT_NAMES.length);
  const trees = treesSchema(CONTEXT_NAMES.length);
  const models = z.object({
    normalisation,
    svr: svrSchema(CONTEXT_NAMES.length),
    forest: trees,
    boosting: trees,
    ranker: treesSchema(richContextLength(bands.length)),
  });
  const seen = featuresSchema(CONTEXT_NAMES.length).refine(
    ([plane]) => plane?.length > 0 && plane.length <= 10_000,
    'expected 1 to 10,000 samples',
  );
  return z.object({
    report: reportSchema(lengths),
    ranges: z.record(z.string(), z.tuple([z.number(), z.number()])),
    experience: z.object({ normalisation, seen, reach: z.number().positive() }),
    models: z.array(z.array(models).length(bands.length)).length(groups.length),
  });
}

export function encodePredictor(predictor: BandPredictor): Uint8Array {
  return encodeModel(FORMAT, predictor);
}

/** Checks every length, index and number, so that no kernel meets an unsound model. */
export function decodePredictor(bytes: Uint8Array, fileName: string): BandPredictor {
  const checked = decodeModel(FORMAT, bytes, fileName);
  return checked(predictorSchema(checked(outline)));
}
