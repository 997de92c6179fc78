import { kernelFamily } from './addon';

interface ForestSetKernels {
  countVotes(
    samples: Float32Array[],
    thresholds: Float32Array,
    featureEnds: Uint32Array,
    trees: Uint32Array,
    splits: Uint32Array,
    shares: Float32Array,
    slotCount: number,
    votes: Float32Array[],
  ): void;
}

export const forestSetKernels: ForestSetKernels = kernelFamily('forest_sets');
