import { kernelFamily } from './addon';

export interface TreeLimits {
  depth: number;
  /** The least weight in a leaf, and in a node that is split. */
  leafWeight: number;
  splitWeight: number;
  /** L2 penalty on leaf values. */
  lambda: number;
  featuresPerSplit: number;
  /** Multiplies leaf values. */
  shrinkage: number;
}

export interface Growth {
  /** [sample][feature], and each bin's upper edge as [feature][256]. */
  bins: Uint8Array;
  edges: Float32Array;
  /** For each sample. One of weight 0 is left out. */
  weights: Float32Array;
  values: Float32Array;
  outputOf: Int32Array;
  limits: TreeLimits;
  seed: number;
  /** Starts and ends as zeros. */
  workspace: Float32Array;
  /** Receives the tree, with room for two nodes for each sample. */
  nodes: { feature: Int32Array; left: Int32Array; threshold: Float32Array; leafValues: Float32Array };
  /** Receives each sample's first leaf value. */
  fitted: Float32Array;
  /** Grows by each feature's gain. */
  gains: Float64Array;
}

const kernels = kernelFamily<{
  growTree(...positional: (number | ArrayBufferView | Int32Array[])[]): number;
}>('growth');

/** Grows one tree, and returns the number of its nodes. */
export function growTree({ limits, nodes, ...growth }: Growth): number {
  const { depth, leafWeight, splitWeight, lambda, featuresPerSplit, shrinkage } = limits;
  return kernels.growTree(
    growth.bins,
    growth.edges,
    growth.weights,
    growth.values,
    growth.outputOf,
    Float32Array.of(depth, leafWeight, splitWeight, lambda, featuresPerSplit, shrinkage),
    growth.seed,
    growth.workspace,
    [nodes.feature, nodes.left],
    nodes.threshold,
    nodes.leafValues,
    growth.fitted,
    growth.gains,
  );
}
