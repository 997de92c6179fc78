import { statisticsKernels } from '#main/kernels/statistics';
import type { ValueRange } from '#main/shared/band';
import type { Plane } from '#main/shared/raster';

/** Running count, mean, spread and extremes of valid values. */
export class Moments {
  private readonly sums = Float64Array.of(0, 0, 0, Infinity, -Infinity);
  private readonly range: ValueRange;
  /** Sums are taken from here, which keeps a small spread exact beside a large mean. */
  private readonly origin: number;

  /** Values are clamped to `range`, where one is given; the extremes never are. */
  constructor(range?: ValueRange) {
    this.range = range ?? [-Infinity, Infinity];
    this.origin = range?.[0] ?? 0;
  }

  add(values: Plane): this {
    statisticsKernels.addMoments(values, this.range[0], this.range[1], this.origin, this.sums);
    return this;
  }

  /** The moments of these values less those of `part`, which are among them. Extremes are kept. */
  without(part: Moments): Moments {
    const rest = new Moments(Number.isFinite(this.range[0]) ? this.range : undefined);
    rest.sums.set(this.sums.map((sum, index) => (index < 3 ? sum - part.sums[index] : sum)));
    return rest;
  }

  get count(): number {
    return this.sums[0];
  }

  get mean(): number {
    return this.origin + this.sums[1] / this.count;
  }

  /** Of the population. */
  get deviation(): number {
    return Math.sqrt(Math.max(0, this.sums[2] / this.count - (this.sums[1] / this.count) ** 2));
  }

  get min(): number {
    return this.sums[3];
  }

  get max(): number {
    return this.sums[4];
  }
}
