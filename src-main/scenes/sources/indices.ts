import { withIndices } from '#main/raster/indices';
import type { RasterSource, SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';

export function describeIndices(source: SourceDescription): SourceDescription<SourceDescription> {
  return { kind: 'indices', settings: source };
}

export default async function openIndices(source: SourceDescription): Promise<RasterSource> {
  return withIndices(await openSource(source));
}
