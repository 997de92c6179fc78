import type { Work } from '#main/runtime/work';
import type { SourceDescription } from '#main/shared/raster';
import recommend from './tasks/recommend';

export interface BandAdvice {
  /** The model file's path. */
  model: string;
  group: string;
}

/** How many of a model's best bands a search is narrowed to. */
export const BANDS_KEPT = 3;

export async function recommendedBands(
  source: SourceDescription,
  advice: BandAdvice,
  work: Work,
): Promise<string[]> {
  return (await work.stage(0, 0).run(recommend, { ...advice, source, name: 'The scene' })).bands.slice(
    0,
    BANDS_KEPT,
  );
}
