import { kernelFamily } from './addon';

interface VisibilityKernels {
  tvi(contrast: number, targetDeviation: number, backgroundDeviation: number): number;
  tviMap(
    values: Float32Array,
    width: number,
    height: number,
    low: number,
    high: number,
    radius: number,
    out: Float32Array,
  ): void;
}

export const visibilityKernels: VisibilityKernels = kernelFamily('visibility');
