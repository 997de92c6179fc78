import { type ClassLabels, type Features, pickRows } from '#main/learning/features';
import { fitGaussian, type Gaussian, variances } from '#main/learning/gaussian';
import { InputError } from '#main/shared/input-error';
import { chooseGreedily, mayAdd, type Rules } from './constraints';

/** Noise-free spectra would reward differences that no camera resolves, so each variance gets this share of the total. */
const RIDGE = 1e-4;
const MOST_SUBSETS = 400_000;

/** The statistics of each class among some rows; null for a class that has none. */
export function classStatistics(
  responses: Features,
  { classes, classCount }: ClassLabels,
  rows: Int32Array,
): (Gaussian | null)[] {
  return Array.from({ length: classCount }, (_, label) => {
    const members = rows.filter((row) => classes[row] === label);
    return members.length ? fitGaussian(pickRows(responses, members)) : null;
  });
}

/** What is left of the class means and the pooled covariance once the chosen channels are known. */
export class Separation {
  private constructor(
    private readonly size: number,
    private readonly within: Float64Array,
    /** Each class's mean less the mean of the classes, filter by filter. */
    private readonly means: Float64Array[],
    /** For each pair of classes, equation 5 in the chosen channels: the square of the Mahalanobis distance. */
    private readonly squares: Float64Array,
  ) {}

  static of(classes: Gaussian[]): Separation {
    const size = classes[0].mean.length;
    const freedom = Math.max(
      1,
      classes.reduce((sum, { count }) => sum + count - 1, 0),
    );
    const within = new Float64Array(size * size);
    for (const { count, covariance } of classes)
      for (let at = 0; at < within.length; at++) within[at] += ((count - 1) * covariance[at]) / freedom;
    const means = Array.from({ length: size }, (_, filter) => {
      const centre = classes.reduce((sum, { mean }) => sum + mean[filter], 0) / classes.length;
      const offsets = Float64Array.from(classes, ({ mean }) => mean[filter] - centre);
      const between = offsets.reduce((sum, offset) => sum + offset * offset, 0) / classes.length;
      within[filter * (size + 1)] += RIDGE * (within[filter * (size + 1)] + between) || 1;
      return offsets;
    });
    return new Separation(size, within, means, new Float64Array((classes.length * (classes.length - 1)) / 2));
  }

  private squaresWith(filter: number): Float64Array {
    const offsets = this.means[filter];
    const variance = this.within[filter * (this.size + 1)];
    const squares = this.squares.slice();
    for (let a = 1, pair = 0; a < offsets.length; a++) {
      for (let b = 0; b < a; b++) squares[pair++] += (offsets[a] - offsets[b]) ** 2 / variance;
    }
    return squares;
  }

  /** Σ log(1 + d²) over the pairs, with one more filter. A plain sum would favour pairs that are already apart. */
  scoreWith(filter: number): number {
    return this.squaresWith(filter).reduce((sum, square) => sum + Math.log1p(square), 0);
  }

  /** Sweeps a channel out of every other, so that no later score needs a matrix inverse. */
  with(channel: number): Separation {
    const { size, within, means } = this;
    const pivot = within.subarray(channel * size, (channel + 1) * size);
    const left = new Float64Array(within.length);
    const leftMeans = means.map((offsets, filter) => {
      const share = pivot[filter] / pivot[channel];
      for (let other = 0, at = filter * size; other < size; other++, at++)
        left[at] = within[at] - share * pivot[other];
      return offsets.map((offset, label) => offset - share * means[channel][label]);
    });
    return new Separation(size, left, leftMeans, this.squaresWith(channel));
  }

  withAll(channels: number[]): Separation {
    return channels.reduce<Separation>((known, channel) => known.with(channel), this);
  }
}

/** Equation 4. */
export function discriminance(classes: Gaussian[]): number[] {
  const spreads = classes.map(variances);
  return Array.from(classes[0].mean, (_, filter) => {
    const apart = classes
      .flatMap((a) => classes.map((b) => (a.mean[filter] - b.mean[filter]) ** 2))
      .reduce((sum, square) => sum + square);
    // Classes of one spectrum have no spread, and are then ranked by their distances alone.
    return apart / (spreads.reduce((sum, own) => sum + own[filter], 0) || 1);
  });
}

/** The paper's selection: the highest cDisc, then by equation 6 whatever is least like the channels chosen. */
export function selectUncorrelated(
  classes: Gaussian[],
  rules: Rules,
  measure: 'covariance' | 'cosine',
): number[] {
  const cDisc = discriminance(classes);
  const directions = cDisc.map((_, filter) => {
    const means = classes.map(({ mean }) => mean[filter]);
    const centre = measure === 'cosine' ? 0 : means.reduce((sum, mean) => sum + mean) / means.length;
    const length = Math.hypot(...means.map((mean) => mean - centre)) || 1;
    return means.map((mean) => (mean - centre) / length);
  });
  const mmccr = (a: number, b: number): number =>
    Math.abs(directions[a].reduce((sum, value, label) => sum + value * directions[b][label], 0));
  // With two classes every normalised covariance is ±1, and cDisc breaks the tie.
  const tieBreak = 1e-9 / (Math.max(...cDisc) || 1);
  return chooseGreedily(rules, (chosen, allowed) =>
    allowed.map(
      (filter) => tieBreak * cDisc[filter] - chosen.reduce((sum, channel) => sum + mmccr(filter, channel), 0),
    ),
  );
}

export function selectByMahalanobis(start: Separation, rules: Rules): number[] {
  let known = start;
  let count = 0;
  return chooseGreedily(rules, (chosen, allowed) => {
    [known, count] = [known.withAll(chosen.slice(count)), chosen.length];
    return allowed.map((filter) => known.scoreWith(filter));
  });
}

/** The same channels, most important first. */
export function inPriorityOrder(start: Separation, rules: Rules, channels: number[]): number[] {
  return selectByMahalanobis(start, {
    ...rules,
    forbidden: [...rules.costs.keys()].filter((filter) => !channels.includes(filter)),
  });
}

function subsetCount({ costs, forbidden, required, count }: Rules): number {
  const free = costs.length - forbidden.length - required.length;
  const picks = Math.min(count - required.length, free - count + required.length);
  return Array.from({ length: picks }).reduce<number>((ways, _, at) => (ways * (free - at)) / (at + 1), 1);
}

export function isSmallEnough(rules: Rules): boolean {
  // Each subset but the last of a branch costs a sweep, whose work grows with the square of the catalogue.
  return subsetCount(rules) * Math.max(1, rules.costs.length / 52) <= MOST_SUBSETS;
}

/** The best of all subsets by equation 5. */
export function selectExhaustively(start: Separation, rules: Rules): number[] {
  if (!isSmallEnough(rules)) {
    throw new InputError(
      `An exhaustive search would try ${subsetCount(rules).toExponential(1)} subsets. Ask for fewer channels, or use another method.`,
    );
  }
  let best = { total: -Infinity, channels: selectByMahalanobis(start, rules) };
  function search(known: Separation, chosen: number[], from: number): void {
    const left = rules.count - chosen.length;
    for (let filter = from; left > 0 && filter <= rules.costs.length - left; filter++) {
      if (!mayAdd(rules, chosen, filter)) continue;
      if (left > 1) search(known.with(filter), [...chosen, filter], filter + 1);
      else if (known.scoreWith(filter) > best.total)
        best = { total: known.scoreWith(filter), channels: [...chosen, filter] };
    }
  }
  search(start.withAll(rules.required), rules.required, 0);
  return inPriorityOrder(start, rules, best.channels);
}
