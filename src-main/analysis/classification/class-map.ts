import { cropPlane } from '#main/formats/planes';
import { classMapKernels } from '#main/kernels/class-maps';
import { compileExpression } from '#main/raster/band-maths';
import { readPadded } from '#main/raster/blocks';
import { deriveBands, passThrough } from '#main/raster/derive-bands';
import { byNearest } from '#main/raster/resample';
import { createBand } from '#main/shared/band';
import { legendOf, type MapFinish } from '#main/shared/classification/classification';
import type { Plane, RasterSource } from '#main/shared/raster';
import { alignOutward, areaOf, growWindow, type Window } from '#main/shared/window';
import { readInRows } from '../channel-source';
import type { Classifier, ClassModel } from './classifier';
import { type Decisions, decisionReach, labelWindow } from './decisions';
import { featureSource, MANY_BANDS } from './features';

type Labeller = (window: Window, level: number, withConfidence: boolean) => Promise<Decisions>;

/** A preview that needs full resolution is drawn only for windows up to this, px. */
const LARGEST_PREVIEW = 1536 ** 2;

/** The first rule that holds gives the label. Principal components, where the model has any, are further bands. */
function ruleLabeller(
  scene: RasterSource,
  { space, classes }: ClassModel,
  { conditions, labels }: Extract<Classifier, { kind: 'rules' }>,
): Labeller {
  const sources = space.components ? [scene, featureSource(scene, space)] : [scene];
  const source = deriveBands(
    scene.info,
    sources.flatMap((own) => own.info.bands.map((_, band) => passThrough(own, band))),
  );
  const rules = conditions.map((condition) => compileExpression(condition, source.info.bands));
  const inputs = [...new Set(rules.flatMap((rule) => rule.inputs))];
  return async (window, level, withConfidence) => {
    const planes = await readPadded(source, window, level, inputs);
    const decided = new Float32Array(areaOf(window)).fill(classes.length);
    for (const [at, rule] of rules.entries()) {
      classMapKernels.applyRule(
        rule.combine(rule.inputs.map((band) => planes[inputs.indexOf(band)])),
        classes.length,
        labels[at],
        decided,
      );
    }
    return {
      classes: decided,
      confidence: withConfidence ? decided.map((label) => 1 + 0 * label) : new Float32Array(),
    };
  };
}

function labellerOf(scene: RasterSource, model: ClassModel): Labeller {
  const { classifier, space } = model;
  if (classifier.kind === 'rules') return ruleLabeller(scene, model, classifier);
  const source = featureSource(scene, space);
  return async (window, level, withConfidence) => {
    const planes = await readPadded(source, window, level, [...source.info.bands.keys()]);
    const decisions = labelWindow(classifier, planes, window, withConfidence);
    if (classifier.kind === 'angles') {
      // A zero spectrum has no direction, and gets label 0 only by a tie.
      const isZero = (at: number): boolean => planes.every((plane) => plane[at] === 0);
      for (let at = planes[0].indexOf(0); at >= 0; at = planes[0].indexOf(0, at + 1))
        if (isZero(at)) decisions.classes[at] = model.classes.length;
    }
    return decisions;
  };
}

/**
 * A model's map of a scene, and its confidence, computed as they are read and the same whatever the window.
 * Values are the classes' codes, or with `asLabels` their positions, where one past the last is "unclassified".
 */
export function classMap(
  scene: RasterSource,
  model: ClassModel,
  { reject, majority, sieve }: MapFinish,
  asLabels: boolean,
): RasterSource {
  const label = labellerOf(scene, model);
  const { reach, grid } = decisionReach(model.classifier);
  const labelCount = model.classes.length + 1;
  const codes = Float32Array.from(legendOf(model.classes), ({ code }) => code);

  async function readLabels(window: Window, level: number, bands: number[]): Promise<Plane[]> {
    // On an overview the filters would clean away far more ground than they do in the map itself.
    const [radius, smallest] = level === 0 ? [majority >> 1, sieve] : [0, 1];
    const around = alignOutward(growWindow(window, reach + radius + (smallest > 1 ? smallest : 0)), grid);
    const decisions = await label(around, level, reject > 0 || bands.includes(1));
    const { confidence } = decisions;
    let { classes } = decisions;
    if (reject > 0) classMapKernels.labelUpTo(confidence, reject - 1e-6, labelCount - 1, classes);
    for (const [filter, size] of [
      [classMapKernels.majority, radius],
      [classMapKernels.sieve, smallest > 1 ? smallest : 0],
    ] as const) {
      if (size === 0) continue;
      const filtered = new Float32Array(classes.length);
      filter(classes, around.width, around.height, size, labelCount, filtered);
      classes = filtered;
    }
    if (!asLabels) classMapKernels.lookUp(codes, classes);
    return bands.map((band) =>
      areaOf(around) === areaOf(window) && bands.length === 1
        ? [classes, confidence][band]
        : cropPlane([classes, confidence][band], around, window),
    );
  }

  const info = {
    ...scene.info,
    bands: ['class', 'confidence'].map((name) => createBand(name, { role: 'derived' })),
  };
  const direct: RasterSource = { info, read: readLabels };
  const exact = model.space.bands.length > MANY_BANDS ? readInRows(direct, model.space.bands.length) : direct;
  if (reach === 0) return exact;
  // Texture and segments mean nothing on an overview, so those maps are thinned from full resolution.
  const thinned: RasterSource = {
    info,
    async read(window, level, bands) {
      if (level > 0 && areaOf(window) * 4 ** level > LARGEST_PREVIEW)
        return bands.map(() => new Float32Array(areaOf(window)).fill(Number.NaN));
      return (level === 0 ? exact : byNearest(thinned)).read(window, level, bands);
    },
  };
  return thinned;
}
