import { georeference } from '#main/raster/georeference';
import type { DateName, Dates } from '#main/shared/change/change';
import { borderOf } from '#main/shared/flights/placement';
import { type Georeference, metresFrom } from '#main/shared/georeference';
import { applyTransform, invertTransform } from '#main/shared/geotransform';
import { boundsOf } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import { areaOf, growWindow, intersect, type Window, wholeWindow } from '#main/shared/window';
import type { Mapping } from './registration';

/** What the files say of how two dates lie, before their pictures are looked at. */
export interface FirstGuess {
  mapping: Mapping;
  /** The part of the first date that the second may cover. */
  frame: Window;
  /** By their positions on the Earth, and not merely corner on corner. */
  isByPosition: boolean;
}

/** A georeference that states no error may still be this far from another day's, m. */
const USUAL_DRIFT_M = 15;

/** Corner on corner, or by their coordinates where both are in a system that has no name. */
function withoutPositions({ before, after }: Dates<RasterInfo>): Mapping {
  const { transform: from } = before;
  const { transform: to } = after;
  if (from && to && before.epsg === after.epsg)
    return (point) => invertTransform(to, applyTransform(from, point));
  const zoom = before.gsd && after.gsd ? before.gsd / after.gsd : 1;
  return ([x, y]) => [x * zoom, y * zoom];
}

/** How far apart two dates may put one spot, m. */
export const slackBetween = (from: { errorM: number }, to: { errorM: number }): number =>
  USUAL_DRIFT_M + from.errorM + to.errorM;

/** Positions come from the first date, unless it has none or, as for a lone capture, far rougher ones than the second. */
export function placingDate({ before, after }: Dates<RasterInfo>): DateName {
  const [first, second] = [before, after].map((info) => georeference(info)?.errorM ?? Infinity);
  return first > second + USUAL_DRIFT_M ? 'after' : 'before';
}

/** The distance between two dates' centres, m, if their positions rule out any shared ground. Otherwise null. */
export function distanceIfApart({ before, after }: Dates<RasterInfo>): number | null {
  const from = georeference(before);
  const to = georeference(after);
  if (!from || !to) return null;
  const centre = from.toLonLat([before.width / 2, before.height / 2]);
  const inMetres = (info: RasterInfo, { toLonLat }: Georeference): Window =>
    boundsOf([[borderOf(info).map((pixel) => metresFrom(centre, toLonLat(pixel)))]]);
  const shared = intersect(inMetres(before, from), growWindow(inMetres(after, to), slackBetween(from, to)));
  return areaOf(shared) > 0
    ? null
    : Math.hypot(...metresFrom(centre, to.toLonLat([after.width / 2, after.height / 2])));
}

export function firstGuess(dates: Dates<RasterInfo>): FirstGuess {
  const { before, after } = dates;
  const from = georeference(before);
  const to = georeference(after);
  if (!from || !to)
    return { mapping: withoutPositions(dates), frame: wholeWindow(before), isByPosition: false };
  const edge = borderOf(after).map(to.toLonLat);
  const slackM = slackBetween(from, to);
  // A lens's model does not hold far outside its picture, so the other's edge may have no place in a capture.
  const covered = growWindow(
    boundsOf([[edge.map(from.fromLonLat)]]),
    Math.ceil(slackM / (before.gsd ?? 0.1)),
  );
  const frame = intersect(covered, wholeWindow(before));
  return {
    mapping: (point) => to.fromLonLat(from.toLonLat(point)),
    frame: before.placement || !(areaOf(frame) > 0) ? wholeWindow(before) : frame,
    isByPosition: true,
  };
}
