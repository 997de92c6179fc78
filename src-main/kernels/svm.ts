import { kernelFamily } from './addon';

interface SvmKernels {
  kernelMatrix(samples: Float32Array[], shape: Float32Array, matrix: Float32Array): void;
  addDecisions(
    samples: Float32Array[],
    vectors: Float32Array[],
    shape: Float32Array,
    weights: Float64Array,
    decisions: Float64Array[],
  ): void;
  addVotes(decisions: Float64Array, first: Float32Array, second: Float32Array): void;
  solve(
    matrix: Float32Array,
    side: number,
    rows: Int32Array,
    y: Float64Array,
    lower: Float64Array,
    upper: Float64Array,
    epsilon: number,
    tolerance: number,
    maxIterations: number,
    solution: Float64Array,
  ): number;
}

export const svmKernels: SvmKernels = kernelFamily('svm');
