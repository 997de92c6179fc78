import { kernelFamily } from './addon';

interface WarpKernels {
  resample(
    values: Float32Array,
    width: number,
    height: number,
    matrix: Float64Array,
    outWidth: number,
    outHeight: number,
    out: Float32Array,
  ): void;
  gradients(values: Float32Array, width: number, height: number, out: Float32Array[]): void;
  linearise(
    reference: Float32Array,
    moving: Float32Array[],
    width: number,
    height: number,
    matrix: Float64Array,
    step: number,
    out: Float32Array[],
  ): void;
}

export const warpKernels: WarpKernels = kernelFamily('warp');
