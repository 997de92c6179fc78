import { statisticsKernels } from '#main/kernels/statistics';
import { treeKernels } from '#main/kernels/trees';

/**
 * A plane for each feature, with a value for each sample, so a raster's bands are features as they are.
 * Training takes valid samples only. In prediction, a sample with a NaN gets NaN.
 */
export type Features = Float32Array[];

/** Each sample's class, from 0 to `classCount − 1`. */
export interface ClassLabels {
  classes: Int32Array;
  classCount: number;
}

export function featuresFromRows(rows: ArrayLike<number>[]): Features {
  return Array.from(
    { length: rows[0].length },
    (_, feature) => new Float32Array(rows.map((row) => row[feature])),
  );
}

export function allRows(count: number): Int32Array {
  return new Int32Array(count).map((_, row) => row);
}

export function pickValues(values: Float32Array, rows: Int32Array): Float32Array {
  const picked = new Float32Array(rows.length);
  statisticsKernels.gather(values, rows, picked);
  return picked;
}

export function pickRows(features: Features, rows: Int32Array): Features {
  return features.map((plane) => pickValues(plane, rows));
}

export function pickLabels({ classes, classCount }: ClassLabels, rows: Int32Array): ClassLabels {
  return { classes: rows.map((row) => classes[row]), classCount };
}

export function meanOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

/** Each sample's class with the highest score, the first among equals; NaN for an invalid sample. */
export function bestClasses(scores: Float32Array[]): Float32Array {
  const winners = new Float32Array(scores[0].length);
  treeKernels.argMax(scores, winners);
  return winners;
}
