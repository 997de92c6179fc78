import { kernelFamily } from './addon';

interface NetworkKernels {
  activate(units: Float32Array[], rectify: boolean): void;
  applySlope(outputs: Float32Array[], rectified: boolean, errors: Float32Array[]): void;
  weightGradient(errors: Float32Array[], inputs: Float32Array[], gradient: Float64Array): void;
  multiply(a: Float32Array, b: Float32Array, out: Float32Array): void;
}

export const networkKernels: NetworkKernels = kernelFamily('network');
