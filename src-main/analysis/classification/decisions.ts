import { classMapKernels, SCORE_MEANINGS } from '#main/kernels/class-maps';
import { scoreKernels } from '#main/kernels/scores';
import type { Features } from '#main/learning/features';
import { forestVoter } from '#main/learning/forest-sets';
import { newPlanes, project, squaredNorms } from '#main/learning/gaussian';
import { type Network, networkReach, Pass } from '#main/learning/network';
import { expandedVoter } from '#main/learning/polynomial-svm';
import { svmDecisions } from '#main/learning/svm';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';
import type { Classifier } from './classifier';
import { SEGMENT_REACH, segment } from './segments';

/** Each pixel's label, and how sure of it the classifier is, 0..1. `confidence` is empty unless it was asked for. */
export interface Decisions {
  classes: Plane;
  confidence: Plane;
}

type Learned = Exclude<Classifier, { kind: 'rules' }>;

/** Scores for runs of a fixed length, in planes that it reuses, and how they become a decision. */
interface Scorer {
  score(features: Features): Features;
  gain?: number;
  biases?: number[];
  meaning: (typeof SCORE_MEANINGS)[number];
}

/** Pixels are scored in runs this long, so that every plane in between stays in the processor's cache. */
const RUN = 4096;
/** Rows of a convolution's strip. */
const STRIP = 32;

function scorerOf(
  classifier: Exclude<Learned, { kind: 'objects' }>,
  length: number,
  withConfidence: boolean,
): Scorer {
  switch (classifier.kind) {
    case 'nearest': {
      const { whitenings, logDeterminants } = classifier;
      const room = newPlanes(whitenings.length, length);
      const score = (features: Features): Features =>
        whitenings.map((whitening, label) => squaredNorms(features, whitening, room[label]));
      return logDeterminants
        ? {
            score,
            gain: -0.5,
            biases: logDeterminants.map((value) => -value / 2),
            meaning: 'log-likelihoods',
          }
        : { score, gain: -1, meaning: 'distances' };
    }
    case 'angles': {
      const { directions, scaling } = classifier;
      const [lengths, ...room] = newPlanes(1 + directions.matrix.length / directions.origin.length, length);
      function score(features: Features): Features {
        project(features, directions, room);
        // The largest projection has the smallest angle, so the cosines are needed only for the confidence.
        if (withConfidence)
          for (const plane of room)
            scoreKernels.cosines(
              plane,
              plane === room[0] ? squaredNorms(features, scaling, lengths) : lengths,
              false,
            );
        return room;
      }
      return { score, biases: room.map(() => (withConfidence ? -1 : 0)), meaning: 'distances' };
    }
    case 'forest': {
      const { forest } = classifier;
      const votes = newPlanes(forest.base.length, length);
      function score(features: Features): Features {
        forestVoter(forest, features.length)(features, votes);
        return votes;
      }
      return { score, gain: 1 / (forest.starts.length - 1), meaning: 'shares' };
    }
    case 'svm': {
      const { svm, scaling } = classifier;
      const scaled = newPlanes(scaling.origin.length, length);
      function voteByVectors(features: Features): Features {
        const votes = newPlanes(svm.classCount, length);
        for (const [pair, decisions] of ('vectors' in svm ? svmDecisions(svm, features) : []).entries()) {
          classMapKernels.vote(
            new Float32Array(decisions),
            votes[svm.pairs[pair][0]],
            votes[svm.pairs[pair][1]],
          );
        }
        return votes;
      }
      const vote = 'terms' in svm ? expandedVoter(svm, length) : voteByVectors;
      return {
        score: (features) => vote(project(features, scaling, scaled)),
        gain: 1 / (svm.classCount - 1),
        meaning: 'shares',
      };
    }
    case 'network': {
      const pass = new Pass(classifier.network, classifier.scaling.origin.length, length, 1);
      return {
        score: (features) => project(features, classifier.scaling, pass.input.planes) && pass.run(),
        meaning: 'log-likelihoods',
      };
    }
  }
}

function emptyDecisions(length: number, withConfidence: boolean): Decisions {
  return { classes: new Float32Array(length), confidence: new Float32Array(withConfidence ? length : 0) };
}

function decide(
  scores: Features,
  { gain = 1, biases, meaning }: Omit<Scorer, 'score'>,
  into: Decisions,
  start: number,
): void {
  const [classes, confidence] = [into.classes, into.confidence].map((plane) =>
    plane.subarray(start, start + scores[0].length),
  );
  classMapKernels.decide(
    scores,
    gain,
    new Float32Array(biases ?? scores.map(() => 0)),
    SCORE_MEANINGS.indexOf(meaning),
    classes,
    confidence,
  );
}

/** For the classifiers that look at one pixel at a time. */
export function labelPixels(
  classifier: Exclude<Learned, { kind: 'objects' }>,
  planes: Features,
  withConfidence: boolean,
): Decisions {
  const { length } = planes[0];
  const run = Math.min(RUN, length);
  const decisions = emptyDecisions(length, withConfidence);
  const scorer = scorerOf(classifier, run, withConfidence);
  for (let from = 0; from < length; from += run) {
    // The last run steps back to be as long as the others.
    const start = Math.min(from, length - run);
    const features = planes.map((plane) => plane.subarray(start, start + run));
    decide(scorer.score(features), scorer, decisions, start);
  }
  return decisions;
}

/** Standardised planes made whole for a convolution, and a plane that is NaN where they were not. */
export function fillForConvolution(
  scaled: Features,
  { width, height }: Size,
  network: Pick<Network, 'pool'>,
): Plane {
  const validity = scaled[0].slice();
  for (const plane of scaled) classMapKernels.fillGaps(plane, width, height, network.pool);
  return validity;
}

function labelPatches(
  { scaling, network }: Extract<Classifier, { kind: 'network' }>,
  planes: Features,
  { width, height }: Size,
  withConfidence: boolean,
): Decisions {
  const scaled = project(planes, scaling);
  const validity = fillForConvolution(scaled, { width, height }, network);
  const reach = networkReach(network);
  const rows = Math.min(height, STRIP + 2 * reach);
  const pass = new Pass(network, scaled.length, rows * width, width);
  const decisions = emptyDecisions(width * height, withConfidence);
  for (let from = 0; from + 2 * reach < height; from += STRIP) {
    const top = Math.min(from, height - rows);
    for (const [feature, plane] of pass.input.planes.entries())
      plane.set(scaled[feature].subarray(top * width, (top + rows) * width));
    const scores = pass.run().map((plane) => plane.subarray(reach * width, (rows - reach) * width));
    decide(scores, { meaning: 'log-likelihoods' }, decisions, (top + reach) * width);
  }
  for (const plane of [decisions.classes, decisions.confidence])
    for (let at = 0; at < plane.length; at++) plane[at] += 0 * validity[at];
  return decisions;
}

function labelSegments(
  { scaling, side, forest }: Extract<Classifier, { kind: 'objects' }>,
  planes: Features,
  size: Size,
  withConfidence: boolean,
): Decisions {
  const { labels, features } = segment(project(planes, scaling), size, side);
  const bySegment = labelPixels({ kind: 'forest', forest }, features, withConfidence);
  const confidence = withConfidence ? labels.slice() : bySegment.confidence;
  if (withConfidence) classMapKernels.lookUp(bySegment.confidence, confidence);
  classMapKernels.lookUp(bySegment.classes, labels);
  return { classes: labels, confidence };
}

/** How far around a pixel a classifier looks, px, and the grid that its windows must start on. */
export function decisionReach(classifier: Classifier): { reach: number; grid: number } {
  if (classifier.kind === 'objects') return { reach: SEGMENT_REACH * classifier.side, grid: classifier.side };
  const isConvolution = classifier.kind === 'network' && classifier.network.pool > 1;
  return { reach: isConvolution ? networkReach(classifier.network) + classifier.network.pool : 0, grid: 1 };
}

/** Labels a window of features. Labels within the classifier's reach of its edge are not final. */
export function labelWindow(
  classifier: Learned,
  planes: Features,
  size: Size,
  withConfidence: boolean,
): Decisions {
  if (classifier.kind === 'objects') return labelSegments(classifier, planes, size, withConfidence);
  if (classifier.kind === 'network' && classifier.network.pool > 1)
    return labelPatches(classifier, planes, size, withConfidence);
  return labelPixels(classifier, planes, withConfidence);
}
