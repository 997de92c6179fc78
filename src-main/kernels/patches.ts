import { kernelFamily } from './addon';

interface PatchKernels {
  placeShape(
    usable: Uint8Array,
    width: number,
    height: number,
    offsets: Int32Array[],
    x: number,
    y: number,
    indices: Int32Array,
  ): number;
  haarMeans(planes: Float32Array[], width: number, indices: Int32Array, means: Float64Array): void;
  gatherMeans(planes: Float32Array[], indices: Int32Array, picked: Float32Array[], means: Float64Array): void;
  furthestDistance(
    planes: Float32Array[],
    count: number,
    chosen: Int32Array,
    mean: Float64Array,
    covariance: Float64Array,
    judged: number,
  ): number;
  clearInvalid(planes: Float32Array[], cells: Uint8Array): void;
}

export const patchKernels: PatchKernels = kernelFamily('patches');
