import { growTree, type TreeLimits } from '#main/kernels/growth';
import { treeKernels } from '#main/kernels/trees';
import { type BinnedFeatures, MAX_BINS } from './binning';
import type { Features } from './features';

/** A forest or boosted trees, with the nodes laid out as `native/kernels/trees.cc` describes. */
export interface TreeModel {
  /** A forest's score is the mean of its trees, and a boosted one is their sum. */
  kind: 'forest' | 'boosting';
  /** What each score starts from: one for regression, or one for each class. */
  base: number[];
  starts: Int32Array;
  feature: Int32Array;
  threshold: Float32Array;
  left: Int32Array;
  values: Float32Array;
  /** Each feature's share of the gain of all splits. */
  importance: number[];
}

const FEATURE_LANES = 16;
/** Histograms, which the kernel leaves as zeros. Clearing new ones would cost more than a small tree does. */
let workspace = new Float32Array(0);

function withRoom<Values extends Int32Array | Float32Array>(values: Values, length: number): Values {
  if (values.length >= length) return values;
  const grown = new (values.constructor as new (length: number) => Values)(2 * length);
  grown.set(values);
  return grown;
}

/** Grows trees one after another. Before each, fill `weights` and `values`, and for classes `outputOf`. */
export class TreeGrower {
  readonly weights: Float32Array;
  readonly values: Float32Array;
  readonly outputOf: Int32Array;
  /** Each sample's leaf value in the last tree. */
  readonly fitted: Float32Array;
  private readonly limits: TreeLimits;
  private readonly gains: Float64Array;
  private readonly starts: number[] = [0];
  private feature = new Int32Array(0);
  private left = new Int32Array(0);
  private threshold = new Float32Array(0);
  private leaves = new Float32Array(0);

  constructor(
    private readonly data: BinnedFeatures,
    private readonly leafWidth: number,
    limits: TreeLimits,
  ) {
    const tried = Math.max(1, Math.min(data.featureCount, Math.round(limits.featuresPerSplit)));
    this.limits = { ...limits, featuresPerSplit: tried };
    this.weights = new Float32Array(data.sampleCount);
    this.values = new Float32Array(data.sampleCount);
    this.fitted = new Float32Array(data.sampleCount);
    this.outputOf = new Int32Array(data.sampleCount);
    this.gains = new Float64Array(data.featureCount);
    const histogram = MAX_BINS * (leafWidth + 1) * Math.ceil(tried / FEATURE_LANES) * FEATURE_LANES;
    const needed = histogram * (33 - Math.clz32(data.sampleCount));
    if (workspace.length < needed) workspace = new Float32Array(needed);
  }

  grow(seed: number): void {
    const start = this.starts[this.starts.length - 1];
    const end = start + 2 * this.data.sampleCount;
    this.feature = withRoom(this.feature, end);
    this.left = withRoom(this.left, end);
    this.threshold = withRoom(this.threshold, end);
    this.leaves = withRoom(this.leaves, end * this.leafWidth);
    const nodes = growTree({
      bins: this.data.bins,
      edges: this.data.edges,
      weights: this.weights,
      values: this.values,
      outputOf: this.outputOf,
      limits: this.limits,
      seed,
      workspace,
      nodes: {
        feature: this.feature.subarray(start, end),
        left: this.left.subarray(start, end),
        threshold: this.threshold.subarray(start, end),
        leafValues: this.leaves.subarray(start * this.leafWidth, end * this.leafWidth),
      },
      fitted: this.fitted,
      gains: this.gains,
    });
    this.starts.push(start + nodes);
  }

  finish(kind: TreeModel['kind'], base: number[]): TreeModel {
    const nodes = this.starts[this.starts.length - 1];
    const gain = this.gains.reduce((sum, value) => sum + value);
    return {
      kind,
      base,
      starts: Int32Array.from(this.starts),
      feature: this.feature.slice(0, nodes),
      threshold: this.threshold.slice(0, nodes),
      left: this.left.slice(0, nodes),
      values: this.leaves.slice(0, nodes * this.leafWidth),
      importance: Array.from(this.gains, (value) => (gain > 0 ? value / gain : 0)),
    };
  }
}

/** Adds to each score's plane the leaves of the trees from `first` up to `end`. */
export function addLeaves(
  model: TreeModel,
  features: Features,
  sums: Float32Array[],
  first: number = 0,
  end: number = model.starts.length - 1,
): void {
  const { starts, feature, threshold, left, values } = model;
  if (end > first)
    treeKernels.addLeaves(features, starts.subarray(first, end + 1), feature, threshold, left, values, sums);
}

/** The scores that the first so many trees give, for each of the ascending `treeCounts`, from one pass. */
export function stagedScores(model: TreeModel, features: Features, treeCounts: number[]): Float32Array[][] {
  const sums = model.base.map(() => new Float32Array(features[0].length));
  return treeCounts.map((count, stage) => {
    addLeaves(model, features, sums, treeCounts[stage - 1] ?? 0, count);
    const divisor = model.kind === 'forest' ? count : 1;
    return sums.map((sum, output) => {
      const base = model.base[output];
      const scores = stage === treeCounts.length - 1 ? sum : sum.slice();
      for (let i = 0; i < scores.length; i++) scores[i] = base + scores[i] / divisor;
      return scores;
    });
  });
}

/** One plane for regression. For classes, a plane each: a forest's class shares, or boosted logits. See `bestClasses`. */
export function treeScores(model: TreeModel, features: Features): Float32Array[] {
  return stagedScores(model, features, [model.starts.length - 1])[0];
}
