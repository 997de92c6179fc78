import { classMapKernels } from '#main/kernels/class-maps';
import { networkKernels } from '#main/kernels/network';
import type { Features } from './features';
import { newPlanes, project } from './gaussian';
import type { SvcModel } from './svm';

/**
 * A polynomial SVM with its kernel multiplied out: each decision is a polynomial of the features. With few features
 * that has far fewer terms than the model has support vectors, and a pixel costs the same however many those are.
 */
export interface ExpandedSvm {
  /** After the constant, each term is an earlier term times a feature. */
  terms: [earlier: number, feature: number][];
  /** By pair of classes, then term. */
  coefficients: Float64Array;
  pairs: SvcModel['pairs'];
  classCount: number;
}

const MOST_TERMS = 500;

/** (γ u·v + c)^d = Σ over multisets m of features: d! / (m! (d − |m|)!) γ^|m| c^(d − |m|) u^m v^m. Null if too long. */
export function expandSvm({
  kernel,
  vectors,
  weights,
  biases,
  pairs,
  classCount,
}: SvcModel): ExpandedSvm | null {
  if (kernel.kind !== 'polynomial') return null;
  const { gamma, offset, degree } = kernel;
  const terms: ExpandedSvm['terms'] = [];
  const known = [{ features: [] as number[], ways: 1, values: new Float64Array(vectors[0].length).fill(1) }];
  for (let earlier = 0; earlier < known.length && known[earlier].features.length < degree; earlier++) {
    const { features, ways, values } = known[earlier];
    for (let feature = features.at(-1) ?? 0; feature < vectors.length; feature++) {
      if (terms.push([earlier, feature]) > MOST_TERMS) return null;
      const repeats = 1 + features.filter((other) => other === feature).length;
      known.push({
        features: [...features, feature],
        ways: (ways * (degree - features.length)) / repeats,
        values: values.map((value, vector) => value * vectors[feature][vector]),
      });
    }
  }
  const coefficients = pairs.flatMap((_, pair) =>
    known.map(({ features: { length }, ways, values }) => {
      const sum = values.reduce(
        (total, value, vector) => total + value * weights[vector * pairs.length + pair],
        0,
      );
      return ways * gamma ** length * offset ** (degree - length) * sum + (length === 0 ? biases[pair] : 0);
    }),
  );
  return { terms, coefficients: Float64Array.from(coefficients), pairs, classCount };
}

/** A function that gives each class's votes for `length` samples, in planes that it reuses. */
export function expandedVoter(
  { terms, coefficients, pairs, classCount }: ExpandedSvm,
  length: number,
): (features: Features) => Features {
  const [values, decisions, votes] = [terms.length + 1, pairs.length, classCount].map((count) =>
    newPlanes(count, length),
  );
  const projection = { origin: new Float64Array(values.length), matrix: coefficients };
  values[0].fill(1);
  return (features) => {
    for (const [term, [earlier, feature]] of terms.entries())
      networkKernels.multiply(values[earlier], features[feature], values[term + 1]);
    project(values, projection, decisions);
    for (const plane of votes) plane.fill(0);
    for (const [pair, [first, second]] of pairs.entries())
      classMapKernels.vote(decisions[pair], votes[first], votes[second]);
    return votes;
  };
}
