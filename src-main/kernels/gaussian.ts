import { kernelFamily } from './addon';

interface GaussianKernels {
  addProducts(planes: Float32Array[], origin: Float64Array, products: Float64Array): void;
  whitening(covariance: Float64Array, size: number, out: Float64Array): void;
  project(planes: Float32Array[], origin: Float64Array, matrix: Float64Array, out: Float32Array[]): void;
  squaredNorms(planes: Float32Array[], origin: Float64Array, matrix: Float64Array, out: Float32Array): void;
}

export const gaussianKernels: GaussianKernels = kernelFamily('gaussian');
