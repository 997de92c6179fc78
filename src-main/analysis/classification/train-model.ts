import { allRows } from '#main/learning/features';
import { fitGaussian } from '#main/learning/gaussian';
import { holdOut } from '#main/learning/splits';
import { patchSide } from '#main/learning/train-network';
import type { Progress } from '#main/raster/blocks';
import {
  type ClassifySettings,
  type ClassSignatures,
  type MapAccuracy,
  type MapFinish,
  needsTraining,
  type TrainingRegion,
} from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import { seededRandom } from '#main/shared/random';
import type { RasterSource } from '#main/shared/raster';
import type { Size } from '#main/shared/window';
import { counted } from '#main/shared/wording';
import { accuracyOf } from './accuracy';
import { classMap } from './class-map';
import type { ClassModel } from './classifier';
import { tabulateRegions, toConfusion } from './cross-tabulation';
import { featureSource, hasMixedUnits, standardisation } from './features';
import { CNN_HIDDEN, fitClassifier } from './fit-classifier';
import { patchReader, pixelReader, segmentReader } from './sample-readers';
import { collectSamples, pickSamples, rowsOfClass, type Samples } from './samples';
import { signaturesOf } from './spectral-classifiers';
import { classesNamed, classNamesOf, overlapGroups, refuseOverlaps } from './training-regions';
import { clusterModel, fitSpace, ruleModel, ruleShares } from './untrained-models';

export interface ClassifierRequest {
  regions: TrainingRegion[];
  settings: ClassifySettings;
  finish: MapFinish;
  colours: Record<string, string>;
  /** A model from another scene, which is only judged. */
  saved?: ClassModel;
  /** Whether to find `ruleShares`, which takes a sample of the whole scene. */
  withRuleShares?: boolean;
}

/** A model that never saw some regions, and how it did on them. `columns` has the confusion column of each of its labels. */
export interface HeldOut {
  model: ClassModel;
  regions: TrainingRegion[];
  columns: number[];
  accuracy: MapAccuracy;
}

export interface Trained {
  /** Fitted on all the regions. */
  model: ClassModel;
  heldOut: HeldOut | null;
  signatures: ClassSignatures | null;
  /** For rules: the share of the scene that each takes, and then what is left. */
  ruleShares: number[] | null;
  warnings: string[];
}

/** The paper trains on 60 % of its reference. */
const TEST_SHARE = 0.4;
/** Values kept of each class's pixels, and the patches kept of each for the CNN. */
const VALUES_PER_CLASS = 250_000;
const PATCHES_PER_CLASS = 600;
const LARGE_SCENE = 2000;

/** Holds out whole regions of each class, since neighbouring pixels are near copies. Regions that overlap stay together. */
function splitRegions(
  regions: TrainingRegion[],
  scene: Size,
  seed: number,
): { train: Set<number>; test: TrainingRegion[] } {
  const { train, test } = holdOut(regions.length, TEST_SHARE, seededRandom(seed, 7), {
    strata: regions.map(({ className }) => className),
    groups: overlapGroups(regions, scene),
  });
  return { train: new Set(train), test: Array.from(test, (at) => regions[at]) };
}

async function judge(
  scene: RasterSource,
  model: ClassModel,
  regions: TrainingRegion[],
  classNames: string[],
  finish: MapFinish,
  names: string[] = model.classes.map(({ name }) => name),
): Promise<HeldOut> {
  // Rules and saved models name their classes apart from the regions, perhaps in another letter case.
  const columnOf = (name: string): number =>
    classNames.includes(name)
      ? classNames.indexOf(name)
      : classNames.findIndex((own) => own.toLowerCase() === name.toLowerCase());
  const columns = [...names.map(columnOf), -1].map((column) => (column < 0 ? classNames.length : column));
  const table = await tabulateRegions(classMap(scene, model, finish, true), regions);
  return {
    model,
    regions,
    columns,
    accuracy: accuracyOf(
      classNames,
      toConfusion(table, classNames, (label) => columns[label]),
    ),
  };
}

/** Rules are judged on all the regions. Clusters first take the commonest class of the training regions in them. */
async function judgeUntrained(
  scene: RasterSource,
  model: ClassModel,
  { regions, settings, finish }: ClassifierRequest,
): Promise<HeldOut | null> {
  const classNames = classNamesOf(regions);
  if (regions.length === 0) return null;
  if (model.method === 'rules') return judge(scene, model, regions, classNames, finish);
  const { train, test } = splitRegions(regions, scene.info, settings.seed);
  const table = await tabulateRegions(
    classMap(scene, model, finish, true),
    regions.filter((_, at) => train.has(at)),
  );
  const countOf = (name: string, label: number): number => table.get(name)?.get(label) ?? 0;
  const names = model.classes.map(
    (_, label) =>
      classNames
        .filter((name) => countOf(name, label) > 0)
        .sort((a, b) => countOf(b, label) - countOf(a, label))[0] ?? '',
  );
  return test.length ? judge(scene, model, test, classNames, finish, names) : null;
}

async function trainSupervised(
  scene: RasterSource,
  { regions: given, settings, finish, colours }: ClassifierRequest,
  progress?: Progress,
): Promise<Omit<Trained, 'ruleShares'>> {
  const { method, seed } = settings;
  const classNames = classNamesOf(given);
  if (classNames.length < 2)
    throw new InputError(
      `Training needs two classes, and there ${classNames.length ? `is only one: ${classNames[0]}` : 'are none'}.`,
    );
  const classes = classesNamed(classNames, colours);
  const space = await fitSpace(scene, settings.bands, settings.components);
  const source = featureSource(scene, space);
  const perClass = Math.max(2000, VALUES_PER_CLASS / source.info.bands.length);
  const stage =
    (from: number, to: number): Progress =>
    (share) =>
      progress?.(from + share * (to - from));
  const pixels = await collectSamples(
    scene.info,
    given,
    classNames,
    { read: pixelReader(source), area: 1, perClass },
    stage(0, 0.2),
  );
  const empty = classNames.filter((_, label) => rowsOfClass(pixels, label).length === 0);
  if (empty.length)
    throw new InputError(`No valid pixel of the scene lies in the regions of ${empty.join(', ')}.`);

  const scaling = standardisation(fitGaussian(pixels.features));
  const side = settings.segment ?? (Math.min(scene.info.width, scene.info.height) >= LARGE_SCENE ? 16 : 8);
  const patch = patchSide(CNN_HIDDEN.length);
  const reading = {
    cnn: {
      read: patchReader(source, scaling, patch, patch - 2 * CNN_HIDDEN.length),
      area: patch * patch,
      perClass: PATCHES_PER_CLASS,
    },
    objects: { read: segmentReader(source, scaling, side), area: 1, perClass: 2000 },
  };
  const samples =
    method === 'cnn' || method === 'objects'
      ? await collectSamples(scene.info, given, classNames, reading[method], stage(0.2, 0.3))
      : pixels;
  const fitting = { settings, scaling, side, mixedUnits: hasMixedUnits(source.info) };
  const { classifier, weak = [] } = fitClassifier(samples, fitting, stage(0.3, 0.65));

  // A region with no valid pixel can neither teach nor test.
  const used = [...new Set(samples.regions)];
  const split = splitRegions(
    used.map((at) => given[at]),
    scene.info,
    seed,
  );
  const taught = new Set([...split.train].map((at) => used[at]));
  const training: Samples = pickSamples(
    samples,
    allRows(samples.regions.length).filter((row) => taught.has(samples.regions[row])),
  );
  const model = { method, space, classes, classifier };
  const heldOut = split.test.length
    ? await judge(
        scene,
        { ...model, classifier: fitClassifier(training, fitting, stage(0.65, 0.95)).classifier },
        split.test,
        classNames,
        finish,
      )
    : null;

  const untested = classNames.filter((name) => split.test.every(({ className }) => className !== name));
  const warnings = [
    used.length < given.length &&
      `${counted(given.length - used.length, 'region')} with no valid pixel left out.`,
    weak.length > 0 &&
      `Too few distinct pixels for a covariance, so regularised: ${weak.map((label) => classNames[label]).join(', ')}.`,
    untested.length > 0 &&
      `Untested, having only one region: ${untested.join(', ')}. Mark a second, apart from the first.`,
  ];
  return {
    model,
    heldOut,
    signatures: signaturesOf(
      pixels,
      classNames,
      source.info.bands.map(({ name }) => name),
    ),
    warnings: warnings.filter((text) => text !== false),
  };
}

/** Learns a model of a scene by any method, and judges it on regions that it has not seen. */
export async function trainModel(
  scene: RasterSource,
  request: ClassifierRequest,
  progress?: Progress,
): Promise<Trained> {
  const { settings, colours } = request;
  const leftOut = settings.leftOut.map((name) => name.toLowerCase());
  const regions = request.regions.filter(({ className }) => !leftOut.includes(className.toLowerCase()));
  refuseOverlaps(regions, scene.info);
  if (request.saved) {
    const heldOut = regions.length
      ? await judge(scene, request.saved, regions, classNamesOf(regions), request.finish)
      : null;
    return { model: request.saved, heldOut, signatures: null, ruleShares: null, warnings: [] };
  }
  if (needsTraining(settings.method))
    return { ...(await trainSupervised(scene, { ...request, regions }, progress)), ruleShares: null };
  const model = await (settings.method === 'rules'
    ? ruleModel(scene, settings, colours)
    : clusterModel(scene, settings));
  return {
    model,
    heldOut: await judgeUntrained(scene, model, { ...request, regions }),
    signatures: null,
    ruleShares: request.withRuleShares ? await ruleShares(scene, model) : null,
    warnings: [],
  };
}
