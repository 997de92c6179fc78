import { Moments } from '#main/raster/moments';
import { warpedSource } from '#main/raster/warp';
import {
  type BandAlignment,
  distanceBetween,
  type Homography,
  IDENTITY,
  type Motion,
  NOTICEABLE_OFFSET,
} from '#main/shared/imagery/alignment';
import type { RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { growWindow, intersect, wholeWindow } from '#main/shared/window';
import { alignBands, bandsToAlign, fullestPart, usualReference } from './align-bands';
import { Ecc, type SizedPlane } from './ecc';
import { edgesNear, type Shift, shiftBetween } from './refine-warps';
import { edgesOf } from './register';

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
/** A move longer than this may lay one thing on another that looks like it, px. */
const LONG_MOVE = 6;
/** One thing reaches no further from its strongest edge than this share of the picture's side. */
const THING_REACH = 0.2;

export interface CheckedBand extends BandAlignment {
  /** Its position in the scene. */
  band: number;
  motion: Motion;
}

/** For each band, the shifts of those halves in which its edges surely match the reference band's. */
async function sureShifts(source: RasterSource, reference: number, bands: number[]): Promise<Shift[][]> {
  const shifts: Shift[][] = bands.map(() => []);
  const asStored = { warp: IDENTITY, level: 0 };
  for (const places of HALVES) {
    const still = await edgesNear(source, reference, asStored, places);
    for (const [at, band] of bands.entries()) {
      const found = shiftBetween(still, await edgesNear(source, band, asStored, places), 0);
      if (found.correlation >= SURE_MATCH) shifts[at].push(found);
    }
  }
  return shifts;
}

/** The first picture, invalid around the strongest edge that the two share. */
function withoutBestMatch(still: SizedPlane, moved: SizedPlane): SizedPlane {
  const { width, height } = still;
  const shared = still.plane.map((edge, at) => edge * moved.plane[at]);
  const best = shared.indexOf(new Moments().add(shared).max);
  const peak = { x: best % width, y: Math.floor(best / width), width: 1, height: 1 };
  const reach = Math.round(THING_REACH * Math.min(width, height));
  const thing = intersect(growWindow(peak, reach), wholeWindow(still));
  const plane = still.plane.slice();
  for (let y = thing.y; y < thing.y + thing.height; y++)
    plane.fill(Number.NaN, y * width + thing.x, y * width + thing.x + thing.width);
  return { width, height, plane };
}

/**
 * On bare ground, a net that shows only in near-infrared matches a car that shows in green. So a move is believed only
 * if the band does not fit where it is stored, and if the rest of the picture gains too.
 */
async function isLookalike(source: RasterSource, reference: number, fit: CheckedBand): Promise<boolean> {
  const window = await fullestPart(source, reference);
  async function edgesThrough(band: number, warp: Homography): Promise<SizedPlane> {
    const warps = source.info.bands.map(() => warp);
    const [plane] = await warpedSource(source, warps).read(window, 0, [band]);
    return edgesOf({ ...window, plane });
  }
  const still = await edgesThrough(reference, IDENTITY);
  const stored = await edgesThrough(fit.band, IDENTITY);
  const nearest = shiftBetween(still, stored, 0);
  if (nearest.correlation >= SURE_MATCH && Math.hypot(...nearest.shift) <= NOTICEABLE_OFFSET) return true;
  const moved = await edgesThrough(fit.band, fit.warp);
  const rest = withoutBestMatch(still, moved);
  const [before, after] = [stored, moved].map(({ plane }) =>
    new Ecc(rest, plane, 'translation').correlation(IDENTITY),
  );
  return after < Math.max(SURE_MATCH / 2, before + LEAST_GAIN);
}

async function fitBands(
  source: RasterSource,
  motion: Motion,
  only: number[],
): Promise<Map<number, CheckedBand>> {
  const { bands = [] } = only.length ? await alignBands(source, { motion, only }) : {};
  return new Map(bands.map((fit, at) => [only[at], { ...fit, band: only[at], motion }]));
}

/**
 * How far each band of a scene that should be in register is from the reference band. One that is in register, or
 * cannot be measured, has the identity. A few small patches clear most bands, so that a sound scene costs little.
 */
export async function checkRegister(source: RasterSource): Promise<CheckedBand[]> {
  const { info } = source;
  const reference = usualReference(info.bands);
  const bands = bandsToAlign(info.bands);
  const others = bands.filter((band) => band !== reference);
  const shifts = await sureShifts(source, reference, others);
  const shiftsOf = (band: number): Shift[] => shifts[others.indexOf(band)] ?? [];
  const isShifted = (band: number): boolean =>
    shiftsOf(band).some(({ shift }) => Math.hypot(...shift) > NOTICEABLE_OFFSET);
  const isOut = (fit: CheckedBand | undefined): fit is CheckedBand =>
    fit?.isAligned === true &&
    fit.correlation >= Math.max(SURE_MATCH, fit.correlationBefore + LEAST_GAIN) &&
    distanceBetween(fit.warp, IDENTITY, info) > NOTICEABLE_OFFSET;

  const doubtful = others.filter((band) => shiftsOf(band).length === 0 || isShifted(band));
  const shifted = await fitBands(source, 'translation', doubtful);
  // An orthophoto's bands share one projection, so only a capture's can be turned.
  const mayBeTurned = (band: number): boolean =>
    !info.transform && (isOut(shifted.get(band)) || shiftsOf(band).length === HALVES.length);
  const turned = await fitBands(source, 'homography', doubtful.filter(mayBeTurned));

  async function judge(band: number): Promise<CheckedBand> {
    const [plain, free] = [shifted.get(band), turned.get(band)];
    const fit = free?.isAligned && free.correlation >= (plain?.correlation ?? 0) + LEAST_GAIN ? free : plain;
    const correlation = fit?.correlation ?? shiftsOf(band)[0]?.correlation ?? 1;
    if (isOut(fit)) {
      const isShort = distanceBetween(fit.warp, IDENTITY, info) <= LONG_MOVE;
      if (isShort || !(await isLookalike(source, reference, fit))) return fit;
    }
    return {
      band,
      name: info.bands[band].name,
      motion: 'translation',
      warp: IDENTITY,
      offset: [0, 0],
      correlation,
      correlationBefore: correlation,
      isAligned: correlation >= SURE_MATCH,
    };
  }
  const checked: CheckedBand[] = [];
  for (const band of bands) checked.push(await judge(band));
  return checked;
}
