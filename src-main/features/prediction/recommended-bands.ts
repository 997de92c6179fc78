import { resolve } from 'node:path';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import type { Recommendation } from '#main/shared/prediction/prediction';
import { UNFAMILIAR } from '#main/shared/prediction/prediction';
import type { SourceDescription } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { RecommendSettings } from './settings';
import measureContext from './tasks/context';
import recommend from './tasks/recommend';

export interface BandAdvice {
  /** The model file's path. */
  model: string;
  group: string;
}

export async function recommendedBands(
  source: SourceDescription,
  advice: BandAdvice,
  work: Work,
): Promise<string[]> {
  return (await work.stage(0, 0).run(recommend, { ...advice, source, name: 'The scene' })).searchBands;
}

/** The bands to look in for each scene, by the model in a file. */
export async function recommendForScenes(
  scenes: FoundScene[],
  modelFile: string,
  settings: RecommendSettings,
  work: Work,
): Promise<(Recommendation & { name: string })[]> {
  // A queue's worker has another working folder.
  const model = resolve(modelFile);
  const found = await work.mapSound(scenes, async ({ name, source }, subwork) => ({
    name,
    ...(await subwork.run(recommend, { name, source, model, ...settings })),
  }));
  work.warn(
    found
      .filter(({ unfamiliar, kind }) => unfamiliar && kind === 'static')
      .map(({ name }) => `${name}: ${UNFAMILIAR}`),
  );
  return found;
}

/** The texture values from which each scene's bands are predicted. */
export function contextOfScenes(
  scenes: FoundScene[],
  contextBand: string,
  work: Work,
): Promise<{ name: string; context: number[] }[]> {
  return work.mapSound(scenes, async ({ name, source }, subwork) => ({
    name,
    context: await aboutScene(name, subwork.run(measureContext, { source, contextBand })),
  }));
}
