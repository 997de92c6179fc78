import { meanOf as mean } from '#main/learning/features';
import { gather, pixelIndices, rasterise } from '#main/raster/mask';
import type { DetectorEvaluation } from '#main/shared/detection/detection';
import { contains } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import { areaOf, wholeWindow } from '#main/shared/window';
import { readSample } from '../scene-sample';
import { MarkedScene } from '../visibility/surroundings';
import type { Blob } from './candidates';

/** Where the ROC curve is sampled: from one false pixel in 10,000 to all. */
const FALSE_RATES: number[] = Array.from({ length: 41 }, (_, at) => 10 ** (at / 10 - 4));
const TOP = 10;

export interface Outcome {
  strength: number;
  /** The position of the target that the candidate's peak lies in; −1 for a false alarm. */
  target: number;
}

/** How one detector did on one labelled scene. */
export interface SceneEvaluation {
  classes: { className: string; auc: number; trueRates: number[] }[];
  /** Its candidates, strongest first. */
  outcomes: Outcome[];
  targets: number;
  megapixels: number;
  hectares: number | null;
}

/** How many of the sorted values are below `value`, or with `orEqual` not above it. */
function countBelow(sorted: Float32Array, value: number, orEqual: boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The share of the sorted negatives that a score beats, with ties as a half. Its mean over positives is the AUC. */
export function shareBeaten(negatives: Float32Array, score: number): number {
  return (countBelow(negatives, score, false) + countBelow(negatives, score, true)) / (2 * negatives.length);
}

/** A target is found by a candidate whose peak lies inside it. The background is every pixel of no target. */
export async function evaluateScene(
  scores: RasterSource,
  targets: TargetShape[],
  blobs: Blob[],
): Promise<SceneEvaluation> {
  const { info } = scores;
  const marked = new MarkedScene(
    info,
    targets.map(({ outline }) => outline),
  );
  const sample = await readSample(scores, 0);
  const free = sample.map(({ window, planes: [plane] }) => {
    const { cells } = marked.occupied(window, 0);
    return plane.filter((score, at) => !cells[at] && !Number.isNaN(score));
  });
  const background = new Float32Array(free.reduce((sum, part) => sum + part.length, 0));
  free.reduce((at, part) => background.set(part, at) ?? at + part.length, 0);
  background.sort();

  const beaten = new Map<string, number[]>();
  for (const { className, outline } of targets) {
    const mask = rasterise(outline, wholeWindow(info));
    if (areaOf(mask.window) === 0 || background.length === 0) continue;
    const { window, planes } =
      sample.length === 1
        ? sample[0]
        : { window: mask.window, planes: await scores.read(mask.window, 0, [0]) };
    const own = Array.from(gather(planes[0], pixelIndices(mask, window))).filter(
      (score) => !Number.isNaN(score),
    );
    if (own.length)
      beaten.set(
        className,
        (beaten.get(className) ?? []).concat(own.map((score) => shareBeaten(background, score))),
      );
  }

  const outcomes = blobs.map(({ x, y, score }) => ({
    strength: score,
    target: targets.findIndex(({ outline }) => contains(outline, [x + 0.5, y + 0.5])),
  }));
  const pixels =
    (areaOf(info) * background.length) / sample.reduce((sum, { window }) => sum + areaOf(window), 0);
  return {
    classes: [...beaten].map(([className, shares]) => ({
      className,
      auc: mean(shares),
      trueRates: FALSE_RATES.map(
        (rate) => shares.filter((share) => 1 - share <= rate).length / shares.length,
      ),
    })),
    outcomes,
    targets: targets.length,
    megapixels: pixels / 1e6,
    hectares: info.gsd && (pixels * info.gsd ** 2) / 1e4,
  };
}

/** A second candidate on a target that was already found is neither a find nor a false alarm. */
function withoutRepeats(outcomes: Outcome[]): Outcome[] {
  return outcomes.filter(
    ({ target }, at) => target < 0 || outcomes.findIndex((other) => other.target === target) === at,
  );
}

export function summariseEvaluation(label: string, scenes: SceneEvaluation[]): DetectorEvaluation {
  const views = scenes.flatMap(({ classes }) => classes);
  const classes = [...new Set(views.map(({ className }) => className))]
    .sort()
    .map((name) => views.filter(({ className }) => className === name));
  const auc = Object.fromEntries(classes.map((own) => [own[0].className, mean(own.map((view) => view.auc))]));
  const hasScale = scenes.every(({ hectares }) => hectares !== null);
  const area = scenes.reduce((sum, scene) => sum + (hasScale ? Number(scene.hectares) : scene.megapixels), 0);

  const curve: [number, number][] = [[0, 0]];
  let falseAlarms = 0;
  for (const { target } of scenes
    .flatMap(({ outcomes }) => withoutRepeats(outcomes))
    .sort((a, b) => b.strength - a.strength)) {
    if (target < 0) falseAlarms++;
    else curve.push([falseAlarms / area, curve.length]);
  }
  curve.push([falseAlarms / area, curve.length - 1]);
  return {
    label,
    auc,
    meanAuc: mean(Object.values(auc)),
    roc: FALSE_RATES.map((rate, at) => [
      rate,
      mean(classes.map((own) => mean(own.map((view) => view.trueRates[at])))),
    ]),
    targets: scenes.reduce((sum, scene) => sum + scene.targets, 0),
    foundInTopTen: scenes
      .flatMap(({ outcomes }) => withoutRepeats(outcomes.slice(0, TOP)))
      .filter(({ target }) => target >= 0).length,
    foundAgainstFalseAlarms: curve,
    areaUnit: hasScale ? 'hectare' : 'megapixel',
  };
}
