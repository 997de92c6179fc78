import { kernelFamily } from './addon';

interface TreeKernels {
  addLeaves(
    samples: Float32Array[],
    starts: Int32Array,
    feature: Int32Array,
    threshold: Float32Array,
    left: Int32Array,
    values: Float32Array,
    scores: Float32Array[],
  ): void;
  argMax(scores: Float32Array[], winners: Float32Array): void;
}

export const treeKernels: TreeKernels = kernelFamily('trees');
