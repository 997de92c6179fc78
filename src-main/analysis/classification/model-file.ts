import * as z from 'zod';
import { decodeModel, encodeModel, type ModelFormat } from '#main/learning/model-file';
import { doubles, featuresSchema, treesSchema } from '#main/learning/model-schemas';
import {
  CLASSIFY_LIMITS,
  CLASSIFY_METHODS,
  type ClassifyMethod,
} from '#main/shared/classification/classification';
import type { Classifier, ClassModel } from './classifier';

const FORMAT: ModelFormat = { name: 'bandsight classifier', version: 1 };

const projection = z
  .object({ origin: doubles, matrix: doubles })
  .refine(
    ({ origin, matrix }) => origin.length > 0 && matrix.length % origin.length === 0,
    'expected whole rows',
  );
const outline = z.object({
  method: z.enum(Object.keys(CLASSIFY_METHODS) as ClassifyMethod[]),
  space: z.object({ bands: z.array(z.string()), components: projection.nullable() }),
  classes: z
    .array(
      z.object({
        code: z.int().min(0).max(65_533),
        name: z.string(),
        colour: z.string().regex(/^#[\da-f]{6}$/i),
      }),
    )
    .min(1)
    .max(CLASSIFY_LIMITS.classes),
});

function classifierSchema({
  space: { bands, components },
  classes,
}: z.infer<typeof outline>): z.ZodType<Classifier> {
  const size = components ? components.matrix.length / components.origin.length : bands.length;
  const label = z.int().min(0).lt(classes.length);
  const square = projection.refine(
    ({ origin, matrix }) => origin.length === size && matrix.length === size * size,
    'expected a square of the features',
  );
  const votes = { classCount: z.literal(classes.length), pairs: z.array(z.tuple([label, label])).min(1) };
  const kernel = z.object({
    kind: z.literal('polynomial'),
    gamma: z.number(),
    offset: z.number(),
    degree: z.literal(3),
  });
  const layer = z.object({
    side: z.literal([1, 3]),
    units: z.int().min(1).max(CLASSIFY_LIMITS.classes),
    weights: doubles,
  });
  return z.discriminatedUnion('kind', [
    z.object({
      kind: z.literal('nearest'),
      whitenings: z.array(square).length(classes.length),
      logDeterminants: z.array(z.number()).length(classes.length).nullable(),
    }),
    z.object({
      kind: z.literal('angles'),
      directions: projection.refine(
        ({ matrix }) => matrix.length === size * classes.length,
        'expected a row for each class',
      ),
      scaling: square,
    }),
    z.object({ kind: z.literal('forest'), forest: treesSchema(size, classes.length) }),
    z.object({
      kind: z.literal('objects'),
      scaling: square,
      side: z.int().min(2).max(CLASSIFY_LIMITS.segment),
      forest: treesSchema(2 * size, classes.length),
    }),
    z.object({
      kind: z.literal('network'),
      scaling: square,
      network: z.object({ layers: z.array(layer).min(2).max(4), pool: z.literal([1, 5]) }),
    }),
    z.object({ kind: z.literal('rules'), conditions: z.array(z.string()).min(1), labels: z.array(label) }),
    z.object({
      kind: z.literal('svm'),
      scaling: square,
      svm: z.union([
        z.object({
          ...votes,
          terms: z
            .array(z.tuple([z.int().min(0), z.int().min(0).lt(size)]))
            .refine((terms) => terms.every(([earlier], at) => earlier <= at)),
          coefficients: doubles,
        }),
        z.object({
          ...votes,
          kernel,
          vectors: featuresSchema(size),
          weights: doubles,
          biases: z.array(z.number()),
          converged: z.boolean(),
        }),
      ]),
    }),
  ]);
}

export function encodeClassModel(model: ClassModel): Uint8Array {
  return encodeModel(FORMAT, model);
}

export function decodeClassModel(bytes: Uint8Array, fileName: string): ClassModel {
  const checked = decodeModel(FORMAT, bytes, fileName);
  const known = checked(outline);
  return { ...known, ...checked(z.object({ classifier: classifierSchema(known) })) };
}
