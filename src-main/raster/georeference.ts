import type proj4 from 'proj4';
import { Cache } from '#main/formats/cache';
import { askProj } from '#main/formats/georeferencing/proj/ask';
import {
  type CoordinateSystem,
  isKnownSystem,
  metresPerUnit,
  systemIn,
  systemName,
  utmOf,
  WGS84,
} from '#main/formats/georeferencing/systems';
import { requireNow } from '#main/require-now';
import { georeferenceOfCapture } from '#main/shared/flights/placement';
import { type Georeference, georeferenceOf, metresFrom, type Projection } from '#main/shared/georeference';
import { applyTransform } from '#main/shared/geotransform';
import { georeferenceOfGrid, gridNodes } from '#main/shared/position-grid';
import type { GeoTransform, RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';

type Placed = Omit<RasterInfo, 'bands' | 'gsd'>;

/** A scene's place, or a clause that says why it has none. */
type Outcome = Georeference | { refusal: string };

const OFF_THE_EARTH = { refusal: 'the coordinates lie outside it' };
const GRID_BYTES = 80_000;
const outcomes = new Cache<Outcome>('georeference');

/** For WGS 84 and UTM, which need no datum shift; null for any other system. */
export function projectionOf(system: CoordinateSystem): Projection | null {
  if (system.epsg === WGS84.epsg) return { forward: (point) => point, inverse: (point) => point };
  const utm = utmOf(system);
  const definition = utm && `+proj=utm +zone=${utm.zone}${utm.isSouth ? ' +south' : ''} +datum=WGS84`;
  return definition ? (requireNow('proj4') as typeof proj4)(definition, 'WGS84') : null;
}

function isOnEarth([longitude, latitude]: Point): boolean {
  return Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90;
}

function placeBySystem(info: Placed, transform: GeoTransform): Outcome {
  const { width, height } = info;
  const centre = applyTransform(transform, [width / 2, height / 2]);
  if (!centre.every(Number.isFinite)) return OFF_THE_EARTH;
  const projection = projectionOf(info);
  if (projection)
    return isOnEarth(projection.forward(centre))
      ? georeferenceOf(transform, projection, utmOf(info)?.errorM)
      : OFF_THE_EARTH;
  const nodes = gridNodes(info).map((node) => applyTransform(transform, node));
  const { answer, refusal } = askProj('convert', systemIn(info), WGS84, centre, nodes, 1);
  if (!answer) return { refusal };
  return answer.points.every(isOnEarth)
    ? georeferenceOfGrid({ width, height, lonLats: answer.points, errorM: answer.errorM })
    : OFF_THE_EARTH;
}

/** Null where the scene's file does not try to place it. */
function outcomeOf(info: Placed): Outcome | null {
  const { transform, width, height } = info;
  if (!transform || !isKnownSystem(info)) return null;
  const key = JSON.stringify([systemIn(info), transform, width, height]);
  const outcome = outcomes.get(key) ?? placeBySystem(info, transform);
  outcomes.set(key, outcome, GRID_BYTES);
  return outcome;
}

/** Null for a scene that has no place on the Earth. */
export function georeference(info: Placed): Georeference | null {
  if (info.placement) return georeferenceOfCapture(info.placement);
  const outcome = outcomeOf(info);
  if (!outcome || !('toLonLat' in outcome)) return null;
  return info.errorM ? { ...outcome, errorM: Math.hypot(outcome.errorM, info.errorM) } : outcome;
}

/** A position that may be further off than this is worth a warning, in metres. */
const ROUGH_M = 30;

/** Why a scene with coordinates has no position, or only a rough one; null where there is nothing to say. */
export function positionCaveat(info: Placed): string | null {
  if (!info.transform) return null;
  const outcome = outcomeOf(info);
  if (!outcome) return 'it has no position, because its coordinates name no system.';
  if ('refusal' in outcome)
    return `it has no position. It is in ${systemName(info)}, and ${outcome.refusal}.`;
  return outcome.errorM > ROUGH_M
    ? `its positions may be ${outcome.errorM} m off, because no better shift from the datum of ${systemName(info)} to WGS 84 is known there.`
    : null;
}

/** The direction of north at a scene's middle, in degrees clockwise from up; null without a position. */
export function northIn(info: Placed): number | null {
  const earth = georeference(info);
  if (!earth) return null;
  const middle: Point = [info.width / 2, info.height / 2];
  const [longitude, latitude] = earth.toLonLat(middle);
  const [x, y] = earth.fromLonLat([longitude, latitude + 1e-5]);
  return (Math.atan2(x - middle[0], middle[1] - y) * 180) / Math.PI;
}

/** Scenes further apart than this many times the size of one are not shown together. */
const NEARBY = 20;

/** A scene's corners in another's pixels, clockwise from its top left; null unless it lies nearby. */
export function cornersIn(scene: Placed, frame: Placed, nearby: number = NEARBY): Point[] | null {
  const from = georeference(scene);
  const to = georeference(frame);
  if (!from || !to) return null;
  const corners: Point[] = [
    [0, 0],
    [scene.width, 0],
    [scene.width, scene.height],
    [0, scene.height],
  ];
  const moved = corners.map((corner) => to.fromLonLat(from.toLonLat(corner)));
  return moved.flat().every((value) => Math.abs(value) < nearby * Math.max(frame.width, frame.height))
    ? moved
    : null;
}

/** The side of the central pixel on the ground, in metres. Off the Earth, it is the side in the system's own lengths. */
export function groundSampleDistance(info: Placed): number | null {
  const { transform: t, width, height } = info;
  if (!t || !isKnownSystem(info)) return null;
  const side = Math.sqrt(Math.abs(t[1] * t[5] - t[2] * t[4]));
  // UTM is true to a thousandth, and most orthophotos can so be opened without loading any projection.
  if (utmOf(info)) return side;
  const x = width / 2;
  const y = height / 2;
  const pixels: Point[] = [
    [x, y],
    [x + 1, y],
    [x, y + 1],
  ];
  const own = pixels.map((pixel) => applyTransform(t, pixel));
  const lonLats =
    info.epsg === WGS84.epsg ? own : askProj('convert', systemIn(info), WGS84, own[0], own, 1).answer?.points;
  if (!lonLats?.every(isOnEarth)) return side * (metresPerUnit(info) ?? 0) || null;
  const across = metresFrom(lonLats[0], lonLats[1]);
  const down = metresFrom(lonLats[0], lonLats[2]);
  return Number(Math.sqrt(Math.abs(across[0] * down[1] - across[1] * down[0])).toPrecision(6)) || null;
}
