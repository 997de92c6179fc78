import { kernelFamily } from './addon';

interface ExposureKernels {
  describeBand(
    values: Float32Array,
    width: number,
    height: number,
    low: number,
    high: number,
    side: number,
    look: Float64Array,
  ): number;
  linearRatio(bands: Float32Array[], weights: Float32Array, out: Float32Array): void;
  scaledTvi(values: Float32Array, runs: Int32Array, shares: Float64Array, tvi: Float64Array): void;
}

export const exposureKernels: ExposureKernels = kernelFamily('exposure');
