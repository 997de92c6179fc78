import { bandRanges } from '#main/raster/band-ranges';
import type { Progress } from '#main/raster/blocks';
import { type Band, bandsWhere, isMeasured, type ValueRange } from '#main/shared/band';
import type { RasterSource } from '#main/shared/raster';
import type { VisibilitySettings } from '#main/shared/visibility/visibility';

/** The range of each ranked band, by name; null where the band has no valid pixel. */
export type BandRanges = Record<string, ValueRange | null>;

/** The bands to rank, with the values that count as 0 and 1 in each. */
export async function rankedBandRanges(
  source: RasterSource,
  { indices, ranges }: VisibilitySettings,
  progress?: Progress,
): Promise<BandRanges> {
  const { bands } = source.info;
  const isRanked = (band: Band): boolean =>
    isMeasured(band) || (indices && band.role === 'derived' && !band.bad);
  const unset = bandsWhere(bands, (band) => isRanked(band) && !Object.hasOwn(ranges, band.name));
  const found = await bandRanges(source, unset, progress);
  return Object.fromEntries(
    bandsWhere(bands, isRanked).map((band) => {
      const { name } = bands[band];
      return [name, unset.includes(band) ? found[unset.indexOf(band)] : ranges[name]];
    }),
  );
}

export function hasContrast(range: ValueRange | null): range is ValueRange {
  return range !== null && Math.fround(range[1]) > Math.fround(range[0]);
}
