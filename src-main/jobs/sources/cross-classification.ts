import { crossClassification } from '#main/analysis/classification/cross-tabulation';
import type { TrainingRegion } from '#main/model/classification';
import type { RasterSource, SourceDescription } from '#main/model/raster';
import { openSource } from '../open-source';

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
