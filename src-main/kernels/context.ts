import { kernelFamily } from './addon';

interface ContextKernels {
  quantise(values: Float32Array, low: number, high: number): void;
  countPatterns(grey: Float32Array, width: number, height: number, counts: Uint32Array): void;
  countPairs(
    grey: Float32Array,
    width: number,
    height: number,
    dx: number,
    dy: number,
    matrix: Int32Array,
  ): void;
  sumPairs(
    matrix: Int32Array,
    rows: Int32Array,
    rowSquares: Float64Array,
    bySum: Int32Array,
    byDifference: Int32Array,
  ): number;
  multiply(matrix: Int32Array, vector: Float64Array, product: Float64Array): void;
}

export const contextKernels: ContextKernels = kernelFamily('context');
