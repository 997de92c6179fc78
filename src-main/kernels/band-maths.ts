import { kernelFamily } from './addon';

/** In the kernel's order. */
// biome-ignore format: grouped by the number of operands
export const OPERATIONS = [
  'band', 'constant',
  'negate', 'not', 'abs', 'sqrt', 'log', 'exp',
  '+', '-', '*', '/', '^', 'min', 'max', '<', '<=', '==', 'and', 'or',
  'choose',
] as const;

interface BandMathsKernels {
  evaluate(planes: Float32Array[], program: Float32Array, out: Float32Array): void;
}

export const bandMathsKernels: BandMathsKernels = kernelFamily('band_maths');
