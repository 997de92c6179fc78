import {
  type BandAlignment,
  distanceBetween,
  IDENTITY,
  type Motion,
  NOTICEABLE_OFFSET,
} from '#main/shared/imagery/alignment';
import type { RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { alignBands, bandsToAlign, usualReference } from './align-bands';
import { edgesNear, type Shift, shiftBetween } from './refine-warps';

/** Patches in each half, so that a turn about the middle shows too. */
const HALVES: Point[][] = [
  [
    [0.2, 0.25],
    [0.35, 0.7],
  ],
  [
    [0.65, 0.3],
    [0.8, 0.75],
  ],
];
/** Edges that match this well are the same edges. */
const SURE_MATCH = 0.25;
/** A correction must raise the match by this much, and a homography beat a shift by as much. */
const LEAST_GAIN = 0.05;

export interface CheckedBand extends BandAlignment {
  /** Its position in the scene. */
  band: number;
  motion: Motion;
}

/**
 * How far each band of a scene that should be in register is from the reference band. One that is in register, or
 * cannot be measured, has the identity. A few small patches clear most bands, so that a sound scene costs little.
 */
export async function checkRegister(source: RasterSource): Promise<CheckedBand[]> {
  const { info } = source;
  const reference = usualReference(info.bands);
  const asStored = { warp: IDENTITY, level: 0 };
  const stills = [];
  for (const places of HALVES) stills.push(await edgesNear(source, reference, asStored, places));

  const checked: CheckedBand[] = [];
  for (const band of bandsToAlign(info.bands)) {
    const shifts: Shift[] = [];
    for (const [at, places] of band === reference ? [] : HALVES.entries())
      shifts.push(shiftBetween(stills[at], await edgesNear(source, band, asStored, places), 0));
    const sure = shifts.filter(({ correlation }) => correlation >= SURE_MATCH);
    const isShifted = sure.some(({ shift }) => Math.hypot(...shift) > NOTICEABLE_OFFSET);
    const correlation = sure[0]?.correlation ?? 1;
    const inPlace: CheckedBand = {
      band,
      name: info.bands[band].name,
      motion: 'translation',
      warp: IDENTITY,
      offset: [0, 0],
      correlation,
      correlationBefore: correlation,
      isAligned: true,
    };
    if (band === reference || (sure.length > 0 && !isShifted)) {
      checked.push(inPlace);
      continue;
    }
    const fitBy = async (motion: Motion): Promise<CheckedBand> => ({
      ...(await alignBands(source, { motion, only: [band] })).bands[0],
      band,
      motion,
    });
    const isOut = (one: CheckedBand): boolean =>
      one.isAligned &&
      one.correlation >= Math.max(SURE_MATCH, one.correlationBefore + LEAST_GAIN) &&
      distanceBetween(one.warp, IDENTITY, info) > NOTICEABLE_OFFSET;
    let fit = await fitBy('translation');
    // An orthophoto's bands share one projection, so only a capture's can be turned.
    if (!info.transform && ((isShifted && sure.length === HALVES.length) || isOut(fit))) {
      const free = await fitBy('homography');
      if (free.isAligned && free.correlation >= fit.correlation + LEAST_GAIN) fit = free;
    }
    checked.push(
      isOut(fit)
        ? fit
        : { ...inPlace, correlation: fit.correlation, isAligned: fit.correlation >= SURE_MATCH },
    );
  }
  return checked;
}
