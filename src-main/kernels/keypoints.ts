import { kernelFamily } from './addon';

interface KeypointKernels {
  findBlobs(
    blurred: Float32Array[],
    width: number,
    height: number,
    threshold: number,
    out: Float32Array,
  ): number;
  describe(plane: Float32Array, width: number, height: number, blobs: Float32Array, out: Uint8Array): void;
  findAlike(
    sought: Uint8Array,
    expected: Float32Array,
    others: Uint8Array,
    places: Float32Array,
    reach: number,
    out: Int32Array,
  ): void;
}

export const keypointKernels: KeypointKernels = kernelFamily('keypoints');
