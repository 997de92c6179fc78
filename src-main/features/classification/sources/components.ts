import { type FeatureSpace, featureSource } from '#main/analysis/classification/features';
import { withIndices } from '#main/raster/indices';
import { openSource } from '#main/scenes/open-source';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

interface ComponentSettings {
  source: SourceDescription;
  space: FeatureSpace;
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    components: ComponentSettings;
  }
}

/** The bands and their components. */
export const BYTES_PER_PIXEL = 60;

export function describeComponents(settings: ComponentSettings): SourceDescription<'components'> {
  return { kind: 'components', settings };
}

export default async function openComponents({ source, space }: ComponentSettings): Promise<RasterSource> {
  return featureSource(withIndices(await openSource(source)), space);
}
