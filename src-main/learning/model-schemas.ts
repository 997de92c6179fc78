import * as z from 'zod';
import type { Normalisation } from './normalisation';
import type { SvmModel } from './svm';
import type { TreeModel } from './trees';

/** A replacer for `JSON.stringify` that writes typed arrays as base64, which the schemas here read back. */
export function packArrays(_key: string, value: unknown): unknown {
  return ArrayBuffer.isView(value)
    ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
    : value;
}

function packed<Values extends Int32Array | Float32Array | Float64Array>(Type: {
  new (buffer: ArrayBuffer): Values;
  BYTES_PER_ELEMENT: number;
}): z.ZodType<Values> {
  return z.string().transform((text, context) => {
    const bytes = new Uint8Array(Buffer.from(text, 'base64'));
    let isSound = bytes.length % Type.BYTES_PER_ELEMENT === 0;
    const values = new Type(isSound ? bytes.buffer : new ArrayBuffer(0));
    for (let i = 0; i < values.length; i++) isSound &&= Number.isFinite(values[i]);
    if (isSound) return values;
    context.addIssue('expected finite numbers');
    return z.NEVER;
  });
}

const ints = packed(Int32Array);
export const floats = packed(Float32Array);
export const doubles = packed(Float64Array);
const LEAF_THRESHOLD = 3.4028234663852886e38;

export function featuresSchema(featureCount: number): z.ZodType<Float32Array[]> {
  return z
    .array(floats)
    .length(featureCount)
    .refine(
      (planes) => planes.every((plane) => plane.length === planes[0].length),
      'expected planes of one length',
    );
}

export function normalisationSchema(featureCount: number): z.ZodType<Normalisation> {
  const each = z.array(z.number()).length(featureCount);
  return z.object({ means: each, deviations: each });
}

export function svrSchema(featureCount: number): z.ZodType<SvmModel> {
  return z
    .object({
      kernel: z.object({ kind: z.literal('rbf'), gamma: z.number().positive() }),
      vectors: featuresSchema(featureCount),
      weights: doubles,
      biases: z.array(z.number()).length(1),
      converged: z.boolean(),
    })
    .refine(
      ({ vectors, weights }) => weights.length === vectors[0]?.length,
      'expected a weight for each vector',
    );
}

function isWellFormed(
  { starts, feature, threshold, left, values, base }: TreeModel,
  featureCount: number,
): boolean {
  const nodes = left.length;
  if (starts.length < 2 || starts[0] !== 0 || starts[starts.length - 1] !== nodes) return false;
  if (feature.length !== nodes || threshold.length !== nodes) return false;
  if (values.length !== nodes && values.length !== nodes * base.length) return false;
  for (let tree = 1; tree < starts.length; tree++) {
    const start = starts[tree - 1];
    const size = starts[tree] - start;
    if (size < 1) return false;
    for (let node = 0; node < size; node++) {
      const child = left[start + node];
      const isLinked =
        child === node ? threshold[start + node] === LEAF_THRESHOLD : child > node && child < size - 1;
      if (!isLinked || feature[start + node] >>> 0 >= featureCount) return false;
    }
  }
  return true;
}

export function treesSchema(featureCount: number, outputs: number = 1): z.ZodType<TreeModel> {
  return z
    .object({
      kind: z.enum(['forest', 'boosting']),
      base: z.array(z.number()).length(outputs),
      starts: ints,
      feature: ints,
      threshold: floats,
      left: ints,
      values: floats,
      importance: z.array(z.number()).length(featureCount),
    })
    .refine((model) => isWellFormed(model, featureCount), 'expected well-formed trees');
}
