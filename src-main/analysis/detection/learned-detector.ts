import { binFeatures } from '#main/learning/binning';
import { featuresFromRows } from '#main/learning/features';
import { DEFAULT_FOREST, fitForest } from '#main/learning/forest';
import { folds } from '#main/learning/splits';
import { type TreeModel, treeScores } from '#main/learning/trees';
import { type Candidate, strengthOf } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import { boundsOf } from '#main/shared/outline';
import { seededRandom } from '#main/shared/random';
import { areaOf } from '#main/shared/window';
import { shareBeaten } from './evaluation';

/** A candidate of the default detector, and what it turned out to be. */
export interface Example {
  candidate: Candidate;
  isTarget: boolean;
  site: string;
}

/** A forest that ranks the default detector's candidates again. */
export interface LearnedDetector {
  bands: string[];
  forest: TreeModel;
}

const FEWEST_OF_EACH = 3;
const FOLDS = 5;

function featuresOf({ score, pixels, outline, contrasts }: Candidate, bands: string[]): number[] {
  const own = bands.map((band) => contrasts[band]);
  return [score, pixels, pixels / areaOf(boundsOf(outline)), Math.hypot(...own), ...own];
}

function canLearn(examples: Example[]): boolean {
  return [true, false].every(
    (isTarget) => examples.filter((example) => example.isTarget === isTarget).length >= FEWEST_OF_EACH,
  );
}

export function learnDetector(examples: Example[], seed: number): LearnedDetector {
  if (!canLearn(examples)) {
    throw new InputError(
      `The learned detector needs ${FEWEST_OF_EACH} confirmed and ${FEWEST_OF_EACH} rejected candidates of the default detector.`,
    );
  }
  const bands = Object.keys(examples[0].candidate.contrasts).filter((band) =>
    examples.every(({ candidate }) => band in candidate.contrasts),
  );
  const features = binFeatures(
    featuresFromRows(examples.map(({ candidate }) => featuresOf(candidate, bands))),
  );
  const labels = { classes: Int32Array.from(examples, ({ isTarget }) => Number(isTarget)), classCount: 2 };
  return { bands, forest: fitForest(features, labels, { ...DEFAULT_FOREST, trees: 200, minLeaf: 2 }, seed) };
}

/** The candidates in the same order, each with its likelihood. */
export function withLikelihoods({ bands, forest }: LearnedDetector, candidates: Candidate[]): Candidate[] {
  if (candidates.length === 0) return [];
  const lacking = bands.filter((band) => !(band in candidates[0].contrasts));
  if (lacking.length)
    throw new InputError(`The detector was learned on bands that this scene lacks: ${lacking.join(', ')}.`);
  const [, shares] = treeScores(
    forest,
    featuresFromRows(candidates.map((candidate) => featuresOf(candidate, bands))),
  );
  return candidates.map((candidate, at) => ({ ...candidate, likelihood: shares[at] }));
}

/** Each example as a detector learned on other sites ranks it. Null where the sites are too few for that. */
export function heldOutExamples(examples: Example[], seed: number): Example[] | null {
  const splits = folds(examples.length, FOLDS, seededRandom(seed), {
    groups: examples.map(({ site }) => site),
  });
  const pick = (rows: Int32Array): Example[] => Array.from(rows, (row) => examples[row]);
  if (splits.length < 2 || !splits.every(({ train }) => canLearn(pick(train)))) return null;
  const judged = [...examples];
  for (const { train, test } of splits) {
    const ranked = withLikelihoods(
      learnDetector(pick(train), seed),
      pick(test).map(({ candidate }) => candidate),
    );
    for (const [at, row] of test.entries()) judged[row] = { ...examples[row], candidate: ranked[at] };
  }
  return judged;
}

/** The chance that a confirmed candidate is ranked above a rejected one. */
export function rankingAuc(examples: Example[]): number {
  const strengths = (isTarget: boolean): Float32Array =>
    new Float32Array(
      examples.flatMap((example) => (example.isTarget === isTarget ? [strengthOf(example.candidate)] : [])),
    ).sort();
  const targets = strengths(true);
  const others = strengths(false);
  return targets.reduce((sum, strength) => sum + shareBeaten(others, strength), 0) / targets.length;
}
