import { svmKernels } from '#main/kernels/svm';
import { InputError } from '#main/shared/input-error';
import { counted } from '#main/shared/wording';
import { allRows, bestClasses, type ClassLabels, type Features, pickRows } from './features';

/** u·v, (γ u·v + offset)^degree, or exp(−γ |u − v|²). Features should be normalised first. */
export type SvmKernel =
  | { kind: 'linear' }
  | { kind: 'polynomial'; gamma: number; offset: number; degree: number }
  | { kind: 'rbf'; gamma: number };

/** The kernel's value for each pair of samples. One serves every C, ε, target and subset of rows. */
export interface KernelMatrix {
  kernel: SvmKernel;
  features: Features;
  values: Float32Array;
}

export interface SvmSettings {
  c: number;
  /** The largest violation of optimality that is accepted, in the target's unit. */
  tolerance?: number;
  maxIterations?: number;
}

export interface SvmModel {
  kernel: SvmKernel;
  vectors: Features;
  /** By vector, then output. Regression has one output, and classification one for each of `pairs`. */
  weights: Float64Array;
  biases: number[];
  /** False where the iteration cap stopped the solver. The model works, but is not the optimum. */
  converged: boolean;
}

export interface SvcModel extends SvmModel {
  classCount: number;
  /** A positive decision is a vote for the first class of its pair. */
  pairs: [number, number][];
}

/** Their matrix takes 256 MB. */
const MAX_SVM_SAMPLES = 8192;
const TOLERANCE = 1e-3;
const MAX_ITERATIONS = 200_000;
/** Decisions held at once in classification: 8 MB. */
const DECISIONS_AT_ONCE = 2 ** 20;

function shapeOf(kernel: SvmKernel): Float32Array {
  const { gamma, offset, degree } = { gamma: 0, offset: 0, degree: 0, ...kernel };
  return Float32Array.of(['linear', 'polynomial', 'rbf'].indexOf(kernel.kind), gamma, offset, degree);
}

export function kernelMatrix(features: Features, kernel: SvmKernel): KernelMatrix {
  const count = features[0].length;
  if (count > MAX_SVM_SAMPLES) {
    throw new InputError(
      `A support vector machine takes ${counted(MAX_SVM_SAMPLES, 'sample')}, not ${count}.`,
    );
  }
  const values = new Float32Array(count * count);
  svmKernels.kernelMatrix(features, shapeOf(kernel), values);
  return { kernel, features, values };
}

interface Problem {
  rows: Int32Array;
  y: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  epsilon: number;
}

/** A model with an output for each problem, and only the vectors that any of them uses. */
function solveAll(matrix: KernelMatrix, problems: Problem[], settings: SvmSettings): SvmModel {
  const { tolerance = TOLERANCE, maxIterations = MAX_ITERATIONS } = settings;
  const side = matrix.features[0].length;
  const isUsed = new Uint8Array(side);
  let converged = true;
  const solutions = problems.map(({ rows, y, lower, upper, epsilon }) => {
    const solution = new Float64Array(rows.length + 1);
    if (
      !svmKernels.solve(
        matrix.values,
        side,
        rows,
        y,
        lower,
        upper,
        epsilon,
        tolerance,
        maxIterations,
        solution,
      )
    )
      converged = false;
    for (let i = 0; i < rows.length; i++) if (solution[i] !== 0) isUsed[rows[i]] = 1;
    return solution;
  });
  const used = allRows(side).filter((row) => isUsed[row]);
  const places = new Int32Array(side);
  for (let i = 0; i < used.length; i++) places[used[i]] = i;
  const weights = new Float64Array(used.length * problems.length);
  for (const [output, { rows }] of problems.entries()) {
    for (let i = 0; i < rows.length; i++)
      weights[places[rows[i]] * problems.length + output] += solutions[output][i];
  }
  const biases = solutions.map((solution) => solution[solution.length - 1]);
  return { kernel: matrix.kernel, vectors: pickRows(matrix.features, used), weights, biases, converged };
}

/** ε-SVR on the matrix's `rows`. `targets` has a value for every sample of the matrix. */
export function fitSvr(
  matrix: KernelMatrix,
  targets: Float32Array,
  settings: SvmSettings & { epsilon: number },
  rows: Int32Array = allRows(targets.length),
): SvmModel {
  const y = new Float64Array(rows.length).map((_, i) => targets[rows[i]]);
  const [lower, upper] = [-settings.c, settings.c].map((bound) => new Float64Array(rows.length).fill(bound));
  return solveAll(matrix, [{ rows, y, lower, upper, epsilon: settings.epsilon }], settings);
}

/** C-SVC on the matrix's `rows`, one class against one. A class with no sample is never predicted. */
export function fitSvc(
  matrix: KernelMatrix,
  { classes, classCount }: ClassLabels,
  settings: SvmSettings,
  rows: Int32Array = allRows(classes.length),
): SvcModel {
  const present = [...new Set(rows.map((row) => classes[row]))].sort((a, b) => a - b);
  if (present.length < 2)
    throw new InputError('A support vector machine needs samples of two classes or more.');
  const pairs = present.flatMap((a, index) => present.slice(index + 1).map((b): [number, number] => [a, b]));
  const problems = pairs.map(([a, b]): Problem => {
    const members = rows.filter((row) => classes[row] === a || classes[row] === b);
    const y = new Float64Array(members.length).map((_, i) => (classes[members[i]] === a ? 1 : -1));
    const lower = y.map((sign) => Math.min(0, sign * settings.c));
    const upper = y.map((sign) => Math.max(0, sign * settings.c));
    return { rows: members, y, lower, upper, epsilon: 0 };
  });
  return { ...solveAll(matrix, problems, settings), classCount, pairs };
}

/** A plane for each of the model's outputs. */
export function svmDecisions(
  { kernel, vectors, weights, biases }: SvmModel,
  features: Features,
): Float64Array[] {
  const decisions = biases.map((bias) => new Float64Array(features[0].length).fill(bias));
  svmKernels.addDecisions(features, vectors, shapeOf(kernel), weights, decisions);
  return decisions;
}

export function predictSvr(model: SvmModel, features: Features): Float32Array {
  return new Float32Array(svmDecisions(model, features)[0]);
}

/** Each sample's class by the votes of the pairs; NaN for an invalid sample. */
export function predictSvc(model: SvcModel, features: Features): Float32Array {
  const classes = new Float32Array(features[0].length);
  const step = Math.ceil(DECISIONS_AT_ONCE / model.pairs.length);
  for (let first = 0; first < classes.length; first += step) {
    const decisions = svmDecisions(
      model,
      features.map((plane) => plane.subarray(first, first + step)),
    );
    const votes = Array.from({ length: model.classCount }, () => new Float32Array(decisions[0].length));
    for (const [output, [a, b]] of model.pairs.entries())
      svmKernels.addVotes(decisions[output], votes[a], votes[b]);
    classes.set(bestClasses(votes), first);
  }
  for (const plane of features) {
    for (let i = 0; i < classes.length; i++) classes[i] += plane[i] * 0;
  }
  return classes;
}
