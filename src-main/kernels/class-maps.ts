import { kernelFamily } from './addon';

/** What scores mean, in the kernel's order. */
export const SCORE_MEANINGS = ['shares', 'log-likelihoods', 'distances'] as const;

interface ClassMapKernels {
  decide(
    scores: Float32Array[],
    gain: number,
    biases: Float32Array,
    meaning: number,
    classes: Float32Array,
    confidence: Float32Array,
  ): void;
  vote(decisions: Float32Array, first: Float32Array, second: Float32Array): void;
  labelUpTo(values: Float32Array, limit: number, label: number, classes: Float32Array): void;
  applyRule(condition: Float32Array, open: number, label: number, classes: Float32Array): void;
  lookUp(table: Float32Array, values: Float32Array): void;
  majority(
    classes: Float32Array,
    width: number,
    height: number,
    radius: number,
    classCount: number,
    out: Float32Array,
  ): void;
  sieve(
    classes: Float32Array,
    width: number,
    height: number,
    smallest: number,
    classCount: number,
    out: Float32Array,
  ): void;
  fillGaps(values: Float32Array, width: number, height: number, reach: number): void;
}

export const classMapKernels: ClassMapKernels = kernelFamily('class_maps');
