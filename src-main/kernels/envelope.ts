import { kernelFamily } from './addon';

interface EnvelopeKernels {
  solve(values: Float64Array, starts: Int32Array, b: Float64Array): number;
}

export const envelopeKernels: EnvelopeKernels = kernelFamily('envelope');
