import { userMessage } from '#main/shared/input-error';
import type { Plane, RasterInfo } from '#main/shared/raster';
import { levelToFit, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { openRasterFile } from '../raster-file';
import { isLarge } from '../raster-limits';

/** So coarse that the offsets between a camera's lenses hardly matter, px. */
const GLANCE_SIDE = 32;
/** Frames of one band differ in spread by less than this factor, and in mean by less than twice their spread. */
const ALIKE_SPREAD = 2;
/** Two bands of the same ground correlate, with either sign, by more than this. */
const SAME_GROUND = 0.4;
/** A camera that stood still gives frames that differ by less than this share of their spread. */
const SAME_PICTURE = 0.1;

/** Null for a damaged file, which is reported when its scene is read. */
async function glanceAt(path: string): Promise<Plane | null> {
  try {
    const source = await openRasterFile(path);
    const level = levelToFit(source.info, GLANCE_SIDE);
    return (await source.read(wholeWindow(sizeAtLevel(source.info, level)), level, [0]))[0];
  } catch (error) {
    if (userMessage(error) === null) throw error;
    return null;
  }
}

function levelsOf(plane: Plane): { mean: number; spread: number } {
  const values = [...plane].filter(Number.isFinite);
  const average = (term: (value: number) => number): number =>
    values.reduce((sum, value) => sum + term(value), 0) / values.length;
  const mean = average((value) => value);
  return { mean, spread: Math.sqrt(average((value) => (value - mean) ** 2)) };
}

/** Whether two pictures have the same levels, and show other ground or the very same values. */
function areOfOneBand(first: Plane, second: Plane): boolean {
  const [one, other] = [first, second].map(levelsOf);
  const difference = levelsOf(first.map((value, at) => value - second[at]));
  const [narrow, wide] = [one.spread, other.spread].sort((a, b) => a - b);
  if (!(wide < ALIKE_SPREAD * narrow && Math.abs(difference.mean) < 2 * wide)) return false;
  // var(a − b) = var a + var b − 2 cov(a, b)
  const correlation = (narrow ** 2 + wide ** 2 - difference.spread ** 2) / (2 * narrow * wide);
  return (
    Math.abs(correlation) < SAME_GROUND ||
    Math.hypot(difference.mean, difference.spread) < SAME_PICTURE * wide
  );
}

/** Whether the pixels of single-band files show them to be frames of one band, where nothing else tells. */
export async function lookLikeFrames(files: { path: string; info?: RasterInfo | null }[]): Promise<boolean> {
  const usual = files[0].info;
  const isFrame = (info?: RasterInfo | null): boolean =>
    !!info &&
    !info.transform &&
    !isLarge(info) &&
    info.width === usual?.width &&
    info.height === usual.height;
  if (!files.every(({ info }) => isFrame(info))) return false;
  const glances: Plane[] = [];
  for (const { path } of files) {
    const glance = await glanceAt(path);
    if (glance) glances.push(glance);
  }
  return glances.length > 1 && glances.slice(1).every((glance, at) => areOfOneBand(glances[at], glance));
}
