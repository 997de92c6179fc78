import type { Features } from './features';

export const MAX_BINS = 256;

/** Features as quantile bins. One serves every tree, setting and target on the same samples. */
export interface BinnedFeatures {
  sampleCount: number;
  featureCount: number;
  /** By sample, then feature. */
  bins: Uint8Array;
  /** By feature, then each of 256 bins: the largest value that it holds. */
  edges: Float32Array;
}

/** Edges midway between neighbouring values. Each value has its own bin while there are enough. */
function findEdges(plane: Float32Array, binCount: number): number[] {
  const sorted = plane.slice().sort();
  const steps: number[] = [];
  for (let i = 1; i < sorted.length; i++) if (sorted[i] > sorted[i - 1]) steps.push(i);
  const edges: number[] = [];
  let start = 0;
  for (const [index, step] of steps.entries()) {
    const binsLeft = binCount - edges.length;
    if (steps.length - index >= binsLeft && step - start < (sorted.length - start) / binsLeft) continue;
    const middle = Math.fround((sorted[step - 1] + sorted[step]) / 2);
    edges.push(middle < sorted[step] ? middle : sorted[step - 1]);
    start = step;
  }
  return edges;
}

/** Fewer bins make trees grow faster, and their thresholds coarser. */
export function binFeatures(features: Features, binCount: number = MAX_BINS): BinnedFeatures {
  const sampleCount = features[0].length;
  const featureCount = features.length;
  const bins = new Uint8Array(sampleCount * featureCount);
  const edges = new Float32Array(featureCount * MAX_BINS).fill(Number.POSITIVE_INFINITY);
  for (const [feature, plane] of features.entries()) {
    const own = edges.subarray(feature * MAX_BINS);
    own.set(findEdges(plane, Math.min(binCount, MAX_BINS)));
    for (let sample = 0; sample < sampleCount; sample++) {
      let bin = 0;
      for (let step = MAX_BINS / 2; step > 0; step >>= 1)
        bin += step * Number(plane[sample] > own[bin + step - 1]);
      bins[sample * featureCount + feature] = bin;
    }
  }
  return { sampleCount, featureCount, bins, edges };
}
