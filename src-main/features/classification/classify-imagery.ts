import { resolve } from 'node:path';
import type * as z from 'zod';
import type { ClassCodes } from '#main/analysis/classification/assess';
import { encodeClassModel } from '#main/analysis/classification/model-file';
import type { Trained } from '#main/analysis/classification/train-model';
import { writeWholeFile } from '#main/formats/write-whole';
import { areasCsv } from '#main/report/class-areas';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import readInfo from '#main/scenes/tasks/info';
import { writeRaster } from '#main/scenes/write-raster';
import type { ClassArea, MapAccuracy, Recipe } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { OutlineChoice } from '#main/shared/targets/outline-file';
import type { componentSettings } from './settings';
import { describeClasses } from './sources/classes';
import { describeComponents } from './sources/components';
import assess from './tasks/assess';
import findComponents from './tasks/components';
import { readSavedClassifier, readTrainingRegions, trainClassifier } from './train-classifier';
import { writeClassMap } from './write-class-map';

export interface ClassifyFiles {
  training?: string;
  /** The attribute of `training` that holds the class. */
  field?: string;
  layer?: string[];
  rules?: string;
  out: string;
  overviews?: boolean;
  confidence?: string;
  csv?: string;
  saveModel?: string;
}

export type Classified = Pick<Trained, 'model' | 'heldOut'> & { areas: ClassArea[] };

async function modelFor(
  source: SourceDescription,
  info: RasterInfo,
  recipe: Recipe,
  { training, field, layer, rules }: ClassifyFiles,
  work: Work,
): Promise<Pick<Trained, 'model' | 'heldOut'>> {
  if (recipe.savedModel) return { model: await readSavedClassifier(recipe.savedModel), heldOut: null };
  const { regions, warnings } = training
    ? await readTrainingRegions(training, { layers: layer, field }, info, work)
    : { regions: [], warnings: [] };
  const { leftOut, method } = recipe.settings;
  const unknown = leftOut.filter((name) =>
    regions.every(({ className }) => className.toLowerCase() !== name.toLowerCase()),
  );
  if (unknown.length) throw new InputError(`--leave-out: there is no class ${unknown.join(', ')}.`);
  const trained = await aboutScene(
    (method === 'rules' ? rules : training) ?? 'The scene',
    trainClassifier({ source, regions }, recipe, work),
  );
  work.warn([...warnings, ...trained.warnings]);
  return trained;
}

/** Classifies a scene from files, into files. */
export async function classifyImagery(
  scene: FoundScene,
  recipe: Recipe,
  files: ClassifyFiles,
  work: Work,
): Promise<Classified> {
  const { out, overviews = false, confidence, csv, saveModel } = files;
  const { source } = scene;
  const info = await work.run(readInfo, source);
  const { model, heldOut } = await modelFor(source, info, recipe, files, work.stage(0, 0.1));
  const request = { source, model, finish: recipe.finish };
  const areas = await aboutScene(
    scene.path,
    writeClassMap(request, out, overviews, work.stage(0.1, confidence ? 0.5 : 1)),
  );
  if (confidence)
    await writeRaster(
      describeClasses({ ...request, output: 'confidence' }),
      confidence,
      {},
      work.stage(0.5, 1),
    );
  if (csv) await writeWholeFile(csv, areasCsv(areas));
  if (saveModel) await writeWholeFile(saveModel, encodeClassModel(model));
  return { model, heldOut, areas };
}

export interface PrincipalComponents {
  bands: string[];
  standardised: boolean;
  components: { variance: number; share: number; weights: number[] }[];
}

export async function writeComponents(
  scene: FoundScene,
  settings: z.output<typeof componentSettings>,
  path: string,
  work: Work,
): Promise<PrincipalComponents> {
  const { source } = scene;
  const { space, variances, standardised } = await aboutScene(
    scene.path,
    work.stage(0, 0.1).run(findComponents, { source, ...settings }),
  );
  // The low bits of a float component are noise, so compressing would take most of the time and save a tenth.
  await writeRaster(describeComponents({ source, space }), path, { compress: false }, work.stage(0.1, 1));
  const total = variances.reduce((sum, variance) => sum + variance);
  const size = space.bands.length;
  const components = variances.slice(0, settings.count ?? undefined).map((variance, at) => ({
    variance,
    share: variance / total,
    weights: [...space.components.matrix.subarray(at * size, (at + 1) * size)],
  }));
  return { bands: space.bands, standardised, components };
}

/** A class map's accuracy against reference regions or another map. */
export async function assessMap(
  map: string,
  reference: string,
  choice: OutlineChoice,
  codes: ClassCodes | undefined,
  work: Work,
): Promise<MapAccuracy> {
  const { accuracy, warnings } = await work.run(assess, {
    mapPath: resolve(map),
    reference: resolve(reference),
    choice,
    codes,
  });
  work.warn(warnings);
  return accuracy;
}
