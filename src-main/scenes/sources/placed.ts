import { gsdOf, type Placement, type Unplaced } from '#main/shared/flights/placement';
import { type Homography, invertHomography } from '#main/shared/imagery/alignment';
import type { RasterInfo, RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';
import { fromStoredPixels } from '../frame-change';
import { openSource } from '../open-source';
import { warpsOf } from '../source-files';

declare module '#main/shared/raster' {
  interface SourceKinds {
    placed: { source: SourceDescription; placement: Placement };
  }
}

/** A scene's info with a placement in place of any that it had. `warps` are its alignment's. */
export function placedInfo(
  { placement: before, ...info }: RasterInfo,
  placement: Placement | Unplaced | null,
  warps: Homography[] | undefined,
): RasterInfo {
  // A size on the ground that was given beside the files stands, whatever the placement.
  const gsd = before && info.gsd === gsdOf(before) ? null : info.gsd;
  if (!placement?.by) return { ...info, gsd };
  const toStored = invertHomography(fromStoredPixels(info, warps?.[placement.band], placement.lens));
  const prepared = { ...placement, toStored };
  return { ...info, gsd: gsd ?? (placement.isHeightGuessed ? null : gsdOf(prepared)), placement: prepared };
}

/** The same pixels, with their place on the Earth and their size on the ground. */
export default async function openPlaced({
  source,
  placement,
}: SourceKinds['placed']): Promise<RasterSource> {
  const opened = await openSource(source);
  return { ...opened, info: placedInfo(opened.info, placement, warpsOf(source)) };
}
