import { georeference } from '#main/raster/georeference';
import { metresFrom } from '#main/shared/georeference';
import type { RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { significant } from '#main/shared/wording';

/** Clockwise from north, and from the top of a picture. */
const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
const SIDES = ['top', 'top right', 'right', 'bottom right', 'bottom', 'bottom left', 'left', 'top left'];

const eighthOf = (right: number, up: number): number => Math.round(Math.atan2(right, up) / (Math.PI / 4));

/** The way from one pixel to another: by the compass where the scene has a position, and otherwise in the picture. */
export function wayBetween(info: RasterInfo, from: Point, to: Point): string {
  const earth = georeference(info);
  if (earth) {
    const [east, north] = metresFrom(earth.toLonLat(from), earth.toLonLat(to));
    return `${significant(Math.hypot(east, north), 2)} m to the ${COMPASS.at(eighthOf(east, north))}`;
  }
  const right = to[0] - from[0];
  const up = from[1] - to[1];
  const length = significant(Math.hypot(right, up) * (info.gsd ?? 1), 2);
  return `${length} ${info.gsd ? 'm' : 'pixels'} towards the ${SIDES.at(eighthOf(right, up))} of the picture`;
}
