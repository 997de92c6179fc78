import { kernelFamily } from './addon';

interface StatisticsKernels {
  addMoments(values: Float32Array, low: number, high: number, origin: number, moments: Float64Array): void;
  keepExtremes(values: Float32Array, smallest: Float32Array, negatedLargest: Float32Array): number;
  gather(values: Float32Array, indices: Int32Array, picked: Float32Array): void;
}

export const statisticsKernels: StatisticsKernels = kernelFamily('statistics');
