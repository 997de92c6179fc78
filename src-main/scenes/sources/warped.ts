import { warpedSource } from '#main/raster/warp';
import type { Homography } from '#main/shared/imagery/alignment';
import type { RasterSource, SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';

export interface WarpSettings {
  source: SourceDescription;
  /** For each band. */
  warps: Homography[];
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    warped: WarpSettings;
  }
}

export function describeWarped(settings: WarpSettings): SourceDescription<'warped'> {
  return { kind: 'warped', settings };
}

export default async function openWarped({ source, warps }: WarpSettings): Promise<RasterSource> {
  return warpedSource(await openSource(source), warps);
}
