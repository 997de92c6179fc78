import type { Progress } from '#main/raster/blocks';
import { countPixels, pixelIndices, ringAround } from '#main/raster/mask';
import { channelsOf } from '#main/shared/channels';
import type {
  GradedChannel,
  GradedTarget,
  GradeSettings,
  TargetGrade,
  UngradedTarget,
} from '#main/shared/grading/grade';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import { areaOf, growWindow, intersect, type Window } from '#main/shared/window';
import { channelSource } from '../channel-source';
import { MarkedScene, type Surroundings } from '../visibility/surroundings';
import {
  absoluteGrade,
  absoluteWeights,
  FEWEST_PATCHES,
  scoreInterval,
  usualDistances,
  usualValue,
} from './calibration';
import { explainGrade } from './giveaway';
import { Ground, type ObserverBands, observerBandsOf } from './ground';
import { compareWithRing, naturalPatches, stencilOf } from './natural-patches';
import { SMALL_CROP } from './unmarked-objects';

/** A cube is graded on this many channels at most. */
const MOST_CHANNELS = 18;
export const FEWEST_TARGET_PIXELS = 5;

/** A scene with its targets, as grading reads it. */
export class GradedScene {
  readonly channels: GradedChannel[];
  readonly views: ObserverBands[];
  readonly marked: MarkedScene;
  private readonly source: RasterSource;

  constructor(source: RasterSource, shapes: TargetShape[]) {
    this.channels = channelsOf(source.info.bands, MOST_CHANNELS);
    this.views = observerBandsOf(this.channels);
    this.marked = new MarkedScene(
      source.info,
      shapes.map(({ outline }) => outline),
    );
    this.source = channelSource(source, this.channels);
  }

  async ground(window: Window, level: number, views: ObserverBands[] = this.views): Promise<Ground> {
    const planes = await this.source.read(window, level, [...this.channels.keys()]);
    return new Ground(
      window,
      planes,
      views,
      this.marked.occupied(window, level),
      areaOf(this.source.info) <= SMALL_CROP,
    );
  }
}

/** Whether any of a target's pixels is, or touches, the scene's edge or no-data. */
function isCut({ target }: Surroundings, { window, valid }: Ground): boolean {
  const grown = growWindow(target.window, 1);
  if (areaOf(intersect(grown, window)) < areaOf(grown)) return true;
  return pixelIndices(target, window).some(
    (at) => !(valid[at - 1] && valid[at + 1] && valid[at - window.width] && valid[at + window.width]),
  );
}

/** The grade, or the reason that there is none. */
function gradeOne(
  scene: GradedScene,
  ground: Ground,
  around: Surroundings,
  { weights, seed }: GradeSettings,
): Omit<GradedTarget, 'className' | 'pixels'> | string {
  // The whole ring moves with the shape; other targets are left out wherever it lands.
  const stencil = stencilOf(
    { target: around.target, ring: ringAround(around.target) },
    scene.channels.length,
  );
  const { x, y } = stencil.bounds;
  const patch = ground.patch(stencil.inner, x, y, ground.valid, FEWEST_TARGET_PIXELS);
  if (!patch) return `It has fewer than ${FEWEST_TARGET_PIXELS} pixels that are valid in every band.`;
  const own = compareWithRing(ground, stencil, patch, x, y, 0);
  if (!own) return 'It has no valid surroundings to be compared with.';
  const natural = naturalPatches(ground, stencil, around.background, seed);
  if (natural.length < FEWEST_PATCHES)
    return 'The scene has too little free ground to show what is natural for a target of this size.';

  const naturalIn = (view: number): (number | null)[][] => natural.map(({ distances }) => distances[view]);
  const grades = scene.views.map((_, view) =>
    absoluteGrade(own.distances[view], usualDistances(naturalIn(view)), weights),
  );
  const [overall] = grades;
  const contrasts = scene.channels.map((channel, at) => {
    const usual = usualValue(natural.map((other) => Math.abs(other.contrasts[at]))) ?? 0;
    // On featureless ground the usual contrast is 0, and a hundredth of the ring's spread stands in.
    return { ...channel, contrast: own.contrasts[at] / Math.max(usual, 0.01) };
  });
  const [low, high] = scoreInterval(own.distances[0], naturalIn(0), weights, seed);
  return {
    ...overall,
    partial: isCut(around, ground),
    interval: [Math.min(low, overall.score), Math.max(high, overall.score)],
    observers: {
      eye: null,
      nearInfrared: null,
      thermal: null,
      all: null,
      ...Object.fromEntries(scene.views.map(({ observer }, view) => [observer, grades[view]])),
    },
    contrasts,
    ...explainGrade(overall, contrasts, absoluteWeights(weights)),
    weights: weights.name,
  };
}

/** The absolute grade of each target: is it more unlike its surroundings than natural patches of the scene are? */
export async function gradeTargets(
  source: RasterSource,
  shapes: TargetShape[],
  settings: GradeSettings,
  { progress, only = [...shapes.keys()] }: { progress?: Progress; only?: number[] } = {},
): Promise<TargetGrade[]> {
  const scene = new GradedScene(source, shapes);
  const grades: TargetGrade[] = [];
  let last: { place: string; ground: Ground } | undefined;
  for (const index of only) {
    progress?.(grades.length / only.length);
    const around = scene.marked.surroundings(index);
    const facts = {
      className: shapes[index].className,
      pixels: around ? countPixels(around.target) * 4 ** around.level : 0,
    };
    const ungraded = (reason: string): UngradedTarget => ({ ...facts, grade: null, reason });
    if (scene.channels.length < 2) grades.push(ungraded('The scene has too few bands: a grade needs two.'));
    else if (!around) grades.push(ungraded('It lies outside the scene.'));
    else if (facts.pixels < FEWEST_TARGET_PIXELS)
      grades.push(ungraded(`It is too small: a grade needs ${FEWEST_TARGET_PIXELS} pixels.`));
    else {
      const place = JSON.stringify([around.window, around.level]);
      if (last?.place !== place) last = { place, ground: await scene.ground(around.window, around.level) };
      const graded = gradeOne(scene, last.ground, around, settings);
      grades.push(typeof graded === 'string' ? ungraded(graded) : { ...facts, ...graded });
    }
  }
  return grades;
}
