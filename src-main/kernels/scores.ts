import { kernelFamily } from './addon';

interface ScoreKernels {
  logarithm(values: Float32Array, offset: number): void;
  smooth(
    values: Float32Array,
    width: number,
    height: number,
    taps: Float32Array,
    penalty: number,
    out: Float32Array,
  ): void;
  keepExtreme(values: Float32Array, offset: number, sign: -1 | 1, kept: Float32Array): void;
  cosines(projections: Float32Array, squares: Float32Array, squared: boolean): void;
  discountAbove(
    scores: Float32Array,
    width: number,
    height: number,
    threshold: number,
    radius: number,
    weights: Uint8Array,
  ): void;
  clearFill(planes: Float32Array[], fill: Float32Array): number;
  findPeaks(
    scores: Float32Array,
    width: number,
    height: number,
    radius: number,
    floor: number,
    peaks: Int32Array,
  ): number;
}

export const scoreKernels: ScoreKernels = kernelFamily('scores');
