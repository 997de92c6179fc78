import { kernelFamily } from './addon';

interface RadiometryKernels {
  scaleRows(values: Float32Array, width: number, black: number, gains: Float32Array): void;
  correctRadially(
    values: Float32Array,
    xs: Float32Array,
    ys: Float32Array,
    terms: Float32Array,
    divides: number,
  ): void;
  divideRows(values: Float32Array, xs: Float32Array, terms: Float32Array, termCount: number): void;
  markData(values: Float32Array, fill: number, tolerance: number, coverage: Float32Array): void;
}

export const radiometryKernels: RadiometryKernels = kernelFamily('radiometry');
