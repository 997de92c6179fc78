import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ClassModel } from '#main/analysis/classification/classifier';
import { decodeClassModel } from '#main/analysis/classification/model-file';
import type { Trained } from '#main/analysis/classification/train-model';
import type { Work } from '#main/runtime/work';
import { type Recipe, recoloured, type TrainingRegion } from '#main/shared/classification/classification';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { OutlineChoice } from '#main/shared/targets/outline-file';
import readRegions from './tasks/read-regions';
import train from './tasks/train';

/** What a map is made from, besides its recipe. */
export interface TrainingGround {
  source: SourceDescription;
  regions: TrainingRegion[];
}

export async function readSavedClassifier(path: string): Promise<ClassModel> {
  return decodeClassModel(await readFile(path), path);
}

/** The regions in a file of polygons or points, or in a label raster. */
export function readTrainingRegions(
  path: string,
  choice: OutlineChoice,
  scene: RasterInfo,
  work: Work,
): Promise<{ regions: TrainingRegion[]; warnings: string[] }> {
  return work.run(readRegions, { path: resolve(path), choice, scene });
}

/** Trains a recipe's classifier, or reads its saved one, and judges it on the regions. */
export async function trainClassifier(
  ground: TrainingGround,
  { settings, finish, savedModel, colours }: Recipe,
  work: Work,
): Promise<Trained> {
  const saved = savedModel === null ? undefined : await readSavedClassifier(savedModel);
  const trained = await work.run(train, { ...ground, settings, finish, colours, saved });
  return { ...trained, model: { ...trained.model, classes: recoloured(trained.model.classes, colours) } };
}
