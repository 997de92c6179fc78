import type { Band, ValueRange } from './band';

export interface Histogram {
  /** The stored values that `counts` spans, in equal bins. */
  extent: ValueRange;
  counts: number[];
  /** A stretch that clips half a percent at each end. */
  stretch: ValueRange;
}

/** A stretch for each band of a picture. A camera's three channels share one, which keeps its colours true. */
export function automaticStretches(bands: Band[], histograms: Histogram[]): ValueRange[] {
  const stretches = histograms.map(({ stretch }) => stretch);
  if (!bands.every((band) => band.role === 'colour')) return stretches;
  const low = Math.min(...stretches.map((stretch) => stretch[0]));
  const high = Math.max(...stretches.map((stretch) => stretch[1]));
  // Some headroom keeps pale ground from burning out to white.
  return stretches.map(() => [0.7 * low, Math.max(high, Math.min(255, 1.15 * high))]);
}
