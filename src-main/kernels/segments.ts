import { kernelFamily } from './addon';

interface SegmentKernels {
  segment(
    planes: Float32Array[],
    width: number,
    height: number,
    side: number,
    compactness: number,
    rounds: number,
    labels: Float32Array,
  ): void;
  describeSegments(
    planes: Float32Array[],
    width: number,
    height: number,
    side: number,
    labels: Float32Array,
    features: Float32Array[],
  ): void;
}

export const segmentKernels: SegmentKernels = kernelFamily('segments');
