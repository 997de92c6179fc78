import { motionKernels } from '#main/kernels/motion';
import type { MethodSettings } from '#main/shared/video/subtractors';
import type { PixelScore, Weighting } from '#main/shared/video/video-study';
import type { Trial } from './augment';
import { createSubtractor } from './subtractor';

export interface Confusion {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
}

export interface TrialScore {
  threshold: number;
  score: PixelScore;
}

export interface ScoreOptions {
  weighting: Weighting;
  seed: number;
  /** The best fitness so far. A candidate that is far below it part-way is scored on the frames up to there. */
  toBeat?: number;
}

const HOPELESS_MARGIN = 0.25;
const CHECKPOINTS = 8;

/** Undefined ratios count as 0. */
const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** Equations 1 to 7 of the paper, on counts summed over `frames`. */
export function pixelScore(counts: Confusion, weighting: Weighting, frames: number): PixelScore {
  let { tp, fp, fn } = counts;
  // (pixels - objectSize) / objectSize
  const imbalance = ratio(fp + counts.tn, tp + fn);
  if (weighting === 'balanced') [tp, fn] = [tp * imbalance, fn * imbalance];
  if (weighting === 'printed') [tp, fp] = [tp + imbalance * frames, fp + imbalance * frames];
  const precision = ratio(tp, tp + fp);
  const recall = ratio(tp, tp + fn);
  const specificity = ratio(counts.tn, counts.tn + fp);
  const f1 = ratio(2 * precision * recall, precision + recall);
  return { precision, recall, specificity, f1, fitness: precision + recall + specificity + f1 };
}

/** The counts at each threshold, from how often each response occurred: in all, and on the aircraft. */
function sweep(all: Float64Array, aircraft: Float64Array): Confusion[] {
  const sum = (counts: Float64Array): number => counts.reduce((total, count) => total + count, 0);
  const positives = sum(aircraft);
  const negatives = sum(all) - sum(aircraft);
  let fn = 0;
  let tn = 0;
  return Array.from({ length: 255 }, (_, threshold) => {
    fn += aircraft[threshold];
    tn += all[threshold] - aircraft[threshold];
    return { tp: positives - fn, fp: Math.max(0, negatives - tn), fn, tn };
  });
}

/** Runs a subtractor over a trial once. Without a threshold, that one pass also gives the best. */
export function scoreTrial(
  trial: Trial,
  settings: Omit<MethodSettings, 'threshold'> & { threshold?: number },
  { weighting, seed, toBeat = 0 }: ScoreOptions,
): TrialScore {
  const { frames, truth, entry, sampled = { from: trial.pixels, weight: 0 } } = trial;
  const whole = new Float64Array(256);
  const sample = new Float64Array(256);
  const aircraft = new Float64Array(256);
  function scoreSoFar(scored: number): TrialScore {
    const all = whole.map((count, level) => count + sampled.weight * sample[level]);
    const scores = sweep(all, aircraft).map((counts) => pixelScore(counts, weighting, scored));
    const best = Math.max(...scores.map(({ fitness }) => fitness));
    // Of equally good thresholds, the middle one is the safest.
    const ties = [...scores.keys()].filter((level) => scores[level].fitness === best);
    const threshold = settings.threshold ?? ties[ties.length >> 1];
    return { threshold, score: scores[threshold] };
  }

  const subtract = createSubtractor(settings, trial, seed);
  const checkEvery = Math.ceil((frames.length - entry) / CHECKPOINTS);
  for (const [time, frame] of frames.entries()) {
    const response = subtract(frame);
    if (time < entry) continue;
    motionKernels.countLevels(response.subarray(0, sampled.from), whole);
    if (sampled.weight) motionKernels.countLevels(response.subarray(sampled.from), sample);
    for (const pixel of truth[time]) aircraft[response[pixel]]++;
    const scored = time - entry + 1;
    if (toBeat === 0 || scored % checkEvery !== 0) continue;
    const early = scoreSoFar(scored);
    // The fewer frames have been seen, the worse a candidate must look.
    if (early.score.fitness < toBeat - HOPELESS_MARGIN * Math.sqrt((frames.length - entry) / scored))
      return early;
  }
  return scoreSoFar(frames.length - entry);
}
