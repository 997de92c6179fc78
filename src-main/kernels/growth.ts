import { kernelFamily } from './addon';

interface GrowthKernels {
  growTree(
    bins: Uint8Array,
    edges: Float32Array,
    weights: Float32Array,
    values: Float32Array,
    outputOf: Int32Array,
    limits: Float32Array,
    seed: number,
    workspace: Float32Array,
    links: [feature: Int32Array, left: Int32Array],
    threshold: Float32Array,
    leafValues: Float32Array,
    fitted: Float32Array,
    gains: Float64Array,
  ): number;
}

export const growthKernels: GrowthKernels = kernelFamily('growth');
