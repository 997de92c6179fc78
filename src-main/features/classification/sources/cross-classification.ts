import { crossClassification } from '#main/analysis/classification/cross-tabulation';
import { openSource } from '#main/scenes/open-source';
import type { TrainingRegion } from '#main/shared/classification/classification';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

interface CrossSettings {
  labels: SourceDescription;
  regions: TrainingRegion[];
  classNames: string[];
  columns: number[];
}

export function describeCrossClassification(settings: CrossSettings): SourceDescription<CrossSettings> {
  return { kind: 'cross-classification', settings };
}

export default async function openCrossClassification({
  labels,
  regions,
  classNames,
  columns,
}: CrossSettings): Promise<RasterSource> {
  return crossClassification(await openSource(labels), regions, classNames, columns);
}
