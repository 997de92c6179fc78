import type { Progress } from '#main/raster/blocks';
import { countPixels } from '#main/raster/mask';
import { traceOutline } from '#main/raster/trace-outline';
import {
  type Grade,
  type GradedTarget,
  type GradeSettings,
  isHidden,
  type ObserverGrade,
  type TargetGrade,
  worstObserver,
} from '#main/shared/grading/grade';
import { mapOutline } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import type { Surroundings } from '../visibility/surroundings';
import { absoluteWeights, heldTo, scoreInterval, usualValue } from './calibration';
import { explainGrade, FOUND_BY_SEARCH } from './giveaway';
import { GradedScene } from './graded-scene';
import { FEWEST_TARGET_PIXELS, isPartial, type Judgement, judgeTarget } from './judge-shape';
import type { FitSearch } from './search-check';

/** The detector finds a target that it scores above all but this share of the plain ground. */
const FOUND = 0.01;
/** The best that a target can earn if the detector finds it: B; and C if it is also cut, since the rest is unseen. */
const BEST_IF_FOUND = { whole: 5.4, cut: 4.4 };

function contrastsOf({ channels }: GradedScene, { own, natural }: Judgement): GradedTarget['contrasts'] {
  return channels.map((channel, at) => {
    const usual = usualValue(natural.map((other) => Math.abs(other.contrasts[at]))) ?? 0;
    // On featureless ground the usual contrast is 0, and a hundredth of the ring's spread stands in.
    return { ...channel, contrast: own.contrasts[at] / Math.max(usual, 0.01) };
  });
}

/** The grade of all bands together, held down if it would call a target hidden that the detector finds. */
async function agreeWithSearch(
  scene: GradedScene,
  around: Surroundings,
  grades: Grade[],
  partial: boolean,
): Promise<Grade> {
  const all = grades[grades.length - 1];
  const best = partial && grades.every(isHidden) ? BEST_IF_FOUND.cut : BEST_IF_FOUND.whole;
  const isFound = all.score > best && (await scene.search.rivals(around.target, around.level)) <= FOUND;
  return isFound ? heldTo(best, all) : all;
}

/** The grade, or the reason that there is none. */
async function gradeOne(
  scene: GradedScene,
  around: Surroundings,
  settings: GradeSettings,
): Promise<Omit<GradedTarget, 'className' | 'pixels'> | string> {
  const judgements = await judgeTarget(scene, around, settings);
  if (typeof judgements === 'string') return judgements;
  const part = judgements.find(({ shape }) => shape !== around.target)?.shape;
  const partial = await isPartial(scene, around, judgements);
  const measured = judgements.map(({ grades }, at) => grades[at]);
  const grades = measured.with(-1, await agreeWithSearch(scene, around, measured, partial));
  const contrasts = new Map([...new Set(judgements)].map((one) => [one, contrastsOf(scene, one)]));

  const observers: GradedTarget['observers'] = { eye: null, nearInfrared: null, thermal: null, all: null };
  for (const [at, { observer }] of scene.observers.entries()) {
    const seen = { observer, contrasts: contrasts.get(judgements[at]) ?? [], others: observers };
    observers[observer] = {
      ...grades[at],
      ...(grades[at].grade === measured[at].grade
        ? explainGrade(grades[at], seen, absoluteWeights(settings.weights))
        : FOUND_BY_SEARCH),
      isOfPart: judgements[at].shape !== around.target,
    };
  }
  const decidedBy = worstObserver(observers) ?? 'all';
  const worst = observers[decidedBy] as ObserverGrade;
  const at = scene.observers.findIndex(({ observer }) => observer === decidedBy);
  const { own, natural } = judgements[at];
  const naturalDistances = natural.map(({ distances }) => distances[at]);
  const [low, high] = scoreInterval(own.distances[at], naturalDistances, settings.weights, settings.seed);
  const scale = 2 ** around.level;
  return {
    ...worst,
    decidedBy,
    partial,
    interval: [
      Math.min(low, worst.score),
      grades[at] === measured[at] ? Math.max(high, worst.score) : worst.score,
    ],
    observers,
    part: part ? mapOutline(traceOutline(part), ([x, y]) => [x * scale, y * scale]) : null,
    contrasts: contrasts.get(judgements[at]) ?? [],
    weights: settings.weights.name,
  };
}

/** The absolute grade of each target: does any observer find it more unlike its surroundings than natural patches are? */
export async function gradeTargets(
  source: RasterSource,
  shapes: TargetShape[],
  settings: GradeSettings,
  {
    progress,
    only = [...shapes.keys()],
    fit,
  }: { progress?: Progress; only?: number[]; fit?: FitSearch } = {},
): Promise<TargetGrade[]> {
  const scene = new GradedScene(source, shapes, fit);
  const grades: TargetGrade[] = [];
  for (const index of only) {
    progress?.(grades.length / only.length);
    const around = scene.marked.surroundings(index);
    const pixels = around ? countPixels(around.target) * 4 ** around.level : 0;
    let graded: Awaited<ReturnType<typeof gradeOne>>;
    if (scene.channels.length < 2) graded = 'The scene has too few bands: a grade needs two.';
    else if (!around) graded = 'It lies outside the scene.';
    else if (pixels < FEWEST_TARGET_PIXELS)
      graded = `It is too small: a grade needs ${FEWEST_TARGET_PIXELS} pixels.`;
    else graded = await gradeOne(scene, around, settings);
    const facts = { className: shapes[index].className, pixels };
    grades.push(
      typeof graded === 'string' ? { ...facts, grade: null, reason: graded } : { ...facts, ...graded },
    );
  }
  return grades;
}
