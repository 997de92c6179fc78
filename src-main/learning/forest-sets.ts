import { forestSetKernels } from '#main/kernels/forest-sets';
import type { Features } from './features';
import { addLeaves, type TreeModel } from './trees';

/** Sets a plane for each class to the sum of the trees' votes. */
export type Voter = (features: Features, votes: Float32Array[]) => void;

const LARGEST_FLOAT = Math.fround(3.4028235e38);
/** Ranking a sample's value of one feature takes about this share of its walk down one tree. */
const RANKING_COST = 1 / 6;

/** Each feature's distinct thresholds in rising order, ending with one that no value is above. */
function thresholdsOf({ feature, threshold }: TreeModel, featureCount: number): number[][] {
  const distinct = Array.from({ length: featureCount }, () => new Set([LARGEST_FLOAT]));
  for (let node = 0; node < feature.length; node++) distinct[feature[node]].add(threshold[node]);
  return distinct.map((values) => [...new Float32Array(values).sort()]);
}

/** The forest as `native/kernels/forest_sets.cc` takes it. A node's slot is used again once it has been split. */
function setVoter(forest: TreeModel, featureCount: number): Voter {
  const { starts, feature, threshold, left, values } = forest;
  const classCount = forest.base.length;
  const byFeature = thresholdsOf(forest, featureCount);
  let testCount = 0;
  const tests = byFeature.map((own) => new Map(own.map((value) => [value, testCount++])));
  const trees: number[] = [];
  const splits: number[] = [];
  const shares: number[] = [];
  let slotCount = 0;
  for (const [tree, start] of starts.subarray(0, -1).entries()) {
    const nodeCount = starts[tree + 1] - start;
    const slots = new Int32Array(nodeCount).fill(-1);
    let used = classCount;
    for (let node = 0; node < nodeCount; node++) {
      if (left[start + node] !== node) continue;
      const leaf = values.subarray((start + node) * classCount, (start + node + 1) * classCount);
      slots[node] = leaf.indexOf(1);
      if (slots[node] >= 0) continue;
      slots[node] = used++;
      shares.push(...leaf);
    }
    const free: number[] = [];
    const slotOf = (node: number): number => {
      if (slots[node] < 0) slots[node] = free.pop() ?? used++;
      return slots[node];
    };
    const root = slotOf(0);
    for (let node = 0; node < nodeCount; node++) {
      const child = left[start + node];
      if (child === node) continue;
      const test = tests[feature[start + node]].get(threshold[start + node]) as number;
      splits.push(slotOf(node), test, slotOf(child + 1), slotOf(child));
      free.push(slots[node]);
    }
    trees.push(splits.length / 4, shares.length / classCount, root);
    slotCount = Math.max(slotCount, used);
  }
  const packed = [
    Float32Array.from(byFeature.flat()),
    Uint32Array.from(tests, (own) => 1 + (own.get(LARGEST_FLOAT) as number)),
    Uint32Array.from(trees),
    Uint32Array.from(splits),
    Float32Array.from(shares),
  ] as const;
  return (features, votes) => forestSetKernels.countVotes(features, ...packed, slotCount, votes);
}

const voters = new WeakMap<TreeModel, Voter>();

/** The votes of a forest of classes, for the pixels of a scene. They are the same as a walk down each tree gives. */
export function forestVoter(forest: TreeModel, featureCount: number): Voter {
  const walk: Voter = (features, votes) => {
    for (const plane of votes) plane.fill(0);
    addLeaves(forest, features, votes);
  };
  const isWorthSets = RANKING_COST * featureCount < forest.starts.length - 1;
  const voter = voters.get(forest) ?? (isWorthSets ? setVoter(forest, featureCount) : walk);
  voters.set(forest, voter);
  return voter;
}
