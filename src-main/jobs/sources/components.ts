import { type FeatureSpace, featureSource } from '#main/analysis/classification/features';
import type { RasterSource, SourceDescription } from '#main/model/raster';
import { withIndices } from '#main/raster/indices';
import { openSource } from '../open-source';

interface ComponentSettings {
  source: SourceDescription;
  space: FeatureSpace;
}

export function describeComponents(settings: ComponentSettings): SourceDescription<ComponentSettings> {
  return { kind: 'components', settings };
}

export default async function openComponents({ source, space }: ComponentSettings): Promise<RasterSource> {
  return featureSource(withIndices(await openSource(source)), space);
}
