import type { Feature, Geometry, Position } from 'geojson';
import { askProj } from '#main/formats/georeferencing/proj/ask';
import {
  type CoordinateSystem,
  isKnownSystem,
  isSameSystem,
  systemIn,
  systemName,
  WGS84,
} from '#main/formats/georeferencing/systems';
import type { ColumnRun, VectorLayer } from '#main/formats/vector/layer';
import { applyTransform, invertTransform } from '#main/shared/geotransform';
import { InputError } from '#main/shared/input-error';
import { boundsOf, boxOutline, mapOutline } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { Outline, Point } from '#main/shared/target';
import { maskOfRuns } from './connected-regions';
import { georeference, projectionOf } from './georeference';
import { traceOutline } from './trace-outline';

/** A feature in a scene's pixels. A point is the pixel that it falls in. */
export interface SceneFeature {
  outline: Outline;
  properties: Record<string, unknown>;
}

/** The outlines lie on the Earth, and the scene has no place there, or none yet. */
export class PlaceNeeded extends InputError {}

function outlineOf(geometry: Geometry | null, toPixel: (point: Point) => Point): Outline {
  const move = (position: Position): Point => {
    const [x, y] = position;
    if (typeof x !== 'number' || typeof y !== 'number')
      throw new Error(`expected a position of two numbers, got ${JSON.stringify(position)?.slice(0, 60)}`);
    return toPixel([x, y]);
  };
  const polygon = (rings: Position[][]): Point[][] =>
    rings.map((ring) => (`${ring[0]}` === `${ring.at(-1)}` ? ring : [...ring, ring[0]]).map(move));
  const pixel = (position: Position): Point[][] => {
    const [x, y] = move(position).map(Math.floor);
    return boxOutline({ x, y, width: 1, height: 1 })[0];
  };
  if (geometry?.type === 'Point') return [pixel(geometry.coordinates)];
  if (geometry?.type === 'MultiPoint') return geometry.coordinates.map(pixel);
  if (geometry?.type === 'Polygon') return [polygon(geometry.coordinates)];
  if (geometry?.type === 'MultiPolygon') return geometry.coordinates.map(polygon);
  return geometry?.type === 'GeometryCollection'
    ? geometry.geometries.flatMap((part) => outlineOf(part, toPixel))
    : [];
}

/** Positions of a file in a scene's pixels. */
function toPixels(
  path: string,
  system: CoordinateSystem | 'pixels',
  info: RasterInfo,
  points: Point[],
): Point[] {
  const { transform, width, height } = info;
  if (system === 'pixels') return points;
  if (transform && (isSameSystem(system, info) || (system.epsg === null && !isKnownSystem(info))))
    return points.map((point) => invertTransform(transform, point));
  const refused = `${path}: outlines in ${systemName(system)} cannot be placed on a scene with ${systemName(info)}`;
  const place = georeference(info);
  if (!place) throw new PlaceNeeded(`${refused}.`);
  const projection = projectionOf(system);
  if (projection) return points.map((point) => place.fromLonLat(projection.forward(point)));
  // Straight from one system to the other, so that two on one datum need no shift.
  const centre: Point = [width / 2, height / 2];
  const { answer, refusal } = transform
    ? askProj('convert', systemIn(info), system, applyTransform(transform, centre), points, -1)
    : askProj('convert', WGS84, system, place.toLonLat(centre), points, -1);
  if (!answer) throw new InputError(`${refused}: ${refusal}.`);
  return answer.points.map((point) =>
    transform ? invertTransform(transform, point) : place.fromLonLat(point),
  );
}

function positionsIn(features: Feature[]): Point[] {
  const positions: Point[] = [];
  for (const { geometry } of features) {
    outlineOf(geometry, (point) => {
      positions.push(point);
      return point;
    });
  }
  return positions;
}

/** A file that names no system is in WGS 84 if its numbers can be degrees, and otherwise in the scene's own, or in its pixels. */
function systemOf({ system }: VectorLayer, points: Point[], info: RasterInfo): CoordinateSystem | 'pixels' {
  if (system) return system;
  const canBeDegrees = points.every(([x, y]) => Math.abs(x) <= 181 && Math.abs(y) <= 91);
  if (info.transform) return isKnownSystem(info) && canBeDegrees ? WGS84 : info;
  // As pixels, outlines in degrees would all lie within one or two.
  const { width, height } = boundsOf([[points]]);
  return canBeDegrees && width * height <= 4 && !points.flat().every(Number.isInteger) ? WGS84 : 'pixels';
}

/** Columns are traced as rows, and turned back. */
function outlineOfRuns(runs: ColumnRun[]): Outline {
  if (runs.length === 0) return [];
  const mask = maskOfRuns(runs.map(({ x, top, bottom }) => ({ y: x, start: top, end: bottom, label: 1 })));
  return mapOutline(traceOutline(mask), ([y, x]) => [x, y]);
}

/** A layer's features in a scene's pixels, and the name of the system that it was taken to be in. */
export function layerInPixels(
  path: string,
  layer: VectorLayer,
  info: RasterInfo,
): { features: SceneFeature[]; system: string } {
  const positions = positionsIn(layer.features);
  const system = systemOf(layer, positions, info);
  const pixels = positions.length ? toPixels(path, system, info, positions) : [];
  let next = 0;
  const features = layer.features.map(({ geometry, runs, properties }) => ({
    outline: runs ? outlineOfRuns(runs) : outlineOf(geometry, () => pixels[next++]),
    properties: properties ?? {},
  }));
  return { features, system: system === 'pixels' ? system : systemName(system) };
}
