import { crossClassification } from '#main/analysis/classification/cross-tabulation';
import { openSource } from '#main/scenes/open-source';
import type { TrainingRegion } from '#main/shared/classification/classification';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

interface CrossSettings {
  /** The class map. */
  source: SourceDescription;
  regions: TrainingRegion[];
  classNames: string[];
  columns: number[];
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    'cross-classification': CrossSettings;
  }
}

export function describeCrossClassification(
  settings: CrossSettings,
): SourceDescription<'cross-classification'> {
  return { kind: 'cross-classification', settings };
}

export default async function openCrossClassification({
  source,
  regions,
  classNames,
  columns,
}: CrossSettings): Promise<RasterSource> {
  return crossClassification(await openSource(source), regions, classNames, columns);
}
