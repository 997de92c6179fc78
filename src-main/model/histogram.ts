import type { ValueRange } from './band';

export interface Histogram {
  /** The stored values that `counts` spans, in equal bins. */
  extent: ValueRange;
  counts: number[];
  /** A stretch that clips half a percent at each end. */
  stretch: ValueRange;
}
