import type { BandRanges } from '#main/analysis/visibility/ranked-bands';
import { tviMap } from '#main/analysis/visibility/tvi-map';
import { openSource } from '#main/scenes/open-source';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

interface TviMapSettings {
  source: SourceDescription;
  ranges: BandRanges;
  /** The size sought, px. */
  side: number;
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    'tvi-map': TviMapSettings;
  }
}

/** Each band, its running sums and its map. */
export const BYTES_PER_PIXEL = 100;

export function describeTviMap(settings: TviMapSettings): SourceDescription<'tvi-map'> {
  return { kind: 'tvi-map', settings };
}

export default async function openTviMap({ source, ranges, side }: TviMapSettings): Promise<RasterSource> {
  return tviMap(await openSource(source), ranges, side);
}
