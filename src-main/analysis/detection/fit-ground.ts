import type { DetectorMethod } from '#main/shared/detection/detection';
import type { GroundModel, GroundTail, SearchedArea } from '#main/shared/detection/ground-model';
import { expectedFalseAlarms, SCORE_AXES, TAIL_SHARE } from '#main/shared/detection/ground-model';
import { mergeTallies, type PeakTally, scoreAtRank } from './peak-tally';

/** What one scene tells of its flight's ground. */
export interface GroundSample extends SearchedArea {
  /** The default detector scores a cube in another way than a picture. */
  scoredAs: DetectorMethod | 'cube';
  peaks: PeakTally;
}

interface TailShape {
  axis: GroundTail['axis'];
  /** The decay of the far tail over that of the common peaks. */
  steepening: number;
  /** On smooth ground the common peaks are noise and thin out fast, but its stains and weeds do not. */
  leastDecay: number;
  /** A cube has few pixels, so its targets may be many of its peaks. They must not pass for a long tail. */
  mostDecay?: number;
  /** What noise alone can score. */
  noise?: number;
}

const DEFAULT_TAIL: TailShape = { axis: 'linear', steepening: 0.72, leastDecay: 0.55, noise: 4 };
const unmeasured = (axis: GroundTail['axis']): TailShape => ({
  axis,
  steepening: 1,
  leastDecay: Number.EPSILON,
});
const TAILS: Record<GroundSample['scoredAs'], TailShape> = {
  default: DEFAULT_TAIL,
  learned: DEFAULT_TAIL,
  cube: { axis: 'linear', steepening: 1, leastDecay: 0.4, mostDecay: 0.4, noise: 2 },
  rx: unmeasured('logarithm'),
  'local-rx': unmeasured('logarithm'),
  sam: unmeasured('closeness'),
  ace: unmeasured('closeness'),
  mf: unmeasured('linear'),
};

/** The decay is measured between the tail's start and this many times as many peaks. */
const SPAN = 4;
/** A tail starts below this many peaks at least, so that a small scene's target is not taken for its ground. */
const FEWEST_IN_TAIL = 4;
/** Of what stands out, at most this share is expected to be plain ground... */
const FALSE_SHARE = 0.2;
/** ...and this much for the first, which decides whether an empty field gives an empty list. */
const FALSE_AT_FIRST = 0.05;

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

function falseAlarmsAllowed(listed: number): number {
  return FALSE_AT_FIRST + FALSE_SHARE * (listed - 1);
}

/** The step-up rule of Benjamini and Hochberg 1995. */
function plainLevelOf(tail: GroundTail, tally: PeakTally): number {
  let listed = 0;
  let allowed = FALSE_AT_FIRST;
  for (const [score, count] of tally) {
    listed += count;
    if (expectedFalseAlarms(tail, score) <= falseAlarmsAllowed(listed)) allowed = falseAlarmsAllowed(listed);
  }
  const { along, back } = SCORE_AXES[tail.axis];
  return back(along(tail.from) + tail.decay * Math.log(tail.peaks / allowed));
}

/** Fits an exponential tail to the common peaks of all the scenes, which targets are too few to move. */
export function fitGround(samples: GroundSample[]): GroundModel {
  const {
    axis,
    steepening,
    leastDecay,
    mostDecay = Infinity,
    noise = -Infinity,
  } = TAILS[samples[0]?.scoredAs ?? 'default'];
  const { along, back } = SCORE_AXES[axis];
  const tally = mergeTallies(samples.map(({ peaks }) => peaks));
  const count = total(tally.map(([, peaks]) => peaks));
  const hectares = samples.flatMap((sample) => sample.hectares ?? []);
  const area = {
    megapixels: total(samples.map(({ megapixels }) => megapixels)),
    hectares: hectares.length === samples.length ? total(hectares) : null,
  };
  if (count < 2 * FEWEST_IN_TAIL) {
    // Too few peaks to know the ground by, so only noise is dismissed.
    const from = back(along(scoreAtRank(tally, count)) - 1);
    return { axis, from, peaks: count, decay: 1, plainLevel: Math.max(noise, from), ...area };
  }
  const peaks = Math.max(FEWEST_IN_TAIL, Math.round(TAIL_SHARE * count));
  const common = Math.min(count, SPAN * peaks);
  const span = Math.log(common / peaks);
  const low = along(scoreAtRank(tally, common));
  const rise = Math.min(along(scoreAtRank(tally, peaks)) - low, mostDecay * span);
  const tail = {
    axis,
    from: back(low + rise),
    peaks,
    decay: Math.max(leastDecay, (steepening * rise) / span),
  };
  return { ...tail, plainLevel: Math.max(noise, plainLevelOf(tail, tally)), ...area };
}
