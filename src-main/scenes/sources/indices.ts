import { withIndices } from '#main/raster/indices';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';
import { openSource } from '../open-source';

declare module '#main/shared/raster' {
  interface SourceKinds {
    indices: { source: SourceDescription };
  }
}

export function describeIndices(source: SourceDescription): SourceDescription<'indices'> {
  return { kind: 'indices', settings: { source } };
}

export default async function openIndices({ source }: SourceKinds['indices']): Promise<RasterSource> {
  return withIndices(await openSource(source));
}
