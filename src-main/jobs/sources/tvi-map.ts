import type { BandRanges } from '#main/analysis/visibility/ranked-bands';
import { tviMap } from '#main/analysis/visibility/tvi-map';
import type { RasterSource, SourceDescription } from '#main/model/raster';
import { openSource } from '../open-source';

interface TviMapSettings {
  source: SourceDescription;
  ranges: BandRanges;
  /** The size sought, px. */
  side: number;
}

export function describeTviMap(settings: TviMapSettings): SourceDescription<TviMapSettings> {
  return { kind: 'tvi-map', settings };
}

export default async function openTviMap({ source, ranges, side }: TviMapSettings): Promise<RasterSource> {
  return tviMap(await openSource(source), ranges, side);
}
