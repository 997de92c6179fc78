import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ClassModel } from '#main/analysis/classification/classifier';
import { decodeClassModel } from '#main/analysis/classification/model-file';
import type { Trained } from '#main/analysis/classification/train-model';
import type { Excerpt } from '#main/raster/excerpts';
import type { Work } from '#main/runtime/work';
import { laneOfPass, storedBands } from '#main/scenes/source-needs';
import { type Recipe, recoloured, type TrainingRegion } from '#main/shared/classification/classification';
import { boundsOf } from '#main/shared/outline';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { OutlineChoice } from '#main/shared/targets/outline-file';
import { areaOf } from '#main/shared/window';
import readExcerpts from './tasks/excerpts';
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

/** The most samples that are read ahead of training. */
const MOST_READ_AHEAD = 2 ** 22;

/** Small regions strewn over a large scene each cost a tile's decoding, so they are read first, on every thread. */
async function readAhead({ source, regions }: TrainingGround, work: Work): Promise<Excerpt[]> {
  const windows = regions.map(({ outline }) => boundsOf(outline)).sort((a, b) => a.y - b.y);
  const samples = windows.reduce((sum, window) => sum + areaOf(window), 0) * (await storedBands(source));
  if (samples > MOST_READ_AHEAD || (await laneOfPass(source)) === 'quick') return [];
  const size = Math.ceil(windows.length / work.runner.concurrency);
  const batches = windows.flatMap((_, at) => (at % size ? [] : [windows.slice(at, at + size)]));
  const read = await work.map(batches, (batch, subwork) =>
    subwork.run(readExcerpts, { source, windows: batch }),
  );
  return read.flat();
}

/** Trains a recipe's classifier, or reads its saved one, and judges it on the regions. */
export async function trainClassifier(
  ground: TrainingGround,
  { settings, finish, savedModel, colours }: Recipe,
  work: Work,
  { withRuleShares = false }: { withRuleShares?: boolean } = {},
): Promise<Trained> {
  const saved = savedModel === null ? undefined : await readSavedClassifier(savedModel);
  const excerpts = await readAhead(ground, work.stage(0, 0.2));
  const trained = await work
    .stage(0.2, 1)
    .run(train, { ...ground, excerpts, settings, finish, colours, saved, withRuleShares });
  return { ...trained, model: { ...trained.model, classes: recoloured(trained.model.classes, colours) } };
}
