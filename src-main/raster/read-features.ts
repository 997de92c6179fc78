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
import { readVector, type VectorLayer } from '#main/formats/vector/read-vector';
import { applyTransform, invertTransform } from '#main/shared/geotransform';
import { InputError } from '#main/shared/input-error';
import { boundsOf, boxOutline } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { Outline, Point } from '#main/shared/target';
import { areaOf, intersect, wholeWindow } from '#main/shared/window';
import { counted } from '#main/shared/wording';
import { georeference, projectionOf } from './georeference';
import { countPixels, rasterise } from './mask';

/** A feature in a scene's pixels. A point is the pixel that it falls in. */
export interface SceneFeature {
  outline: Outline;
  properties: Record<string, unknown>;
}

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
  const refuse = (cause: string = ''): InputError =>
    new InputError(
      `${path}: outlines in ${systemName(system)} cannot be placed on a scene with ${systemName(info)}${cause && `: ${cause}`}.`,
    );
  const place = georeference(info);
  if (!place) throw refuse();
  const projection = projectionOf(system);
  if (projection) return points.map((point) => place.fromLonLat(projection.forward(point)));
  // Straight from one system to the other, so that two on one datum need no shift.
  const centre: Point = [width / 2, height / 2];
  const { answer, refusal } = transform
    ? askProj('convert', systemIn(info), system, applyTransform(transform, centre), points, -1)
    : askProj('convert', WGS84, system, place.toLonLat(centre), points, -1);
  if (!answer) throw refuse(refusal);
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

/** A file that names no system is in WGS 84 if its numbers can be degrees, and otherwise in the scene's own. */
function systemOf({ system }: VectorLayer, points: Point[], info: RasterInfo): CoordinateSystem | 'pixels' {
  if (system || !info.transform) return system ?? 'pixels';
  return isKnownSystem(info) && points.every(([x, y]) => Math.abs(x) <= 181 && Math.abs(y) <= 91)
    ? WGS84
    : info;
}

function coversPixels(outline: Outline, info: RasterInfo): boolean {
  if (outline.length === 0 || !outline.flat(3).every(Number.isFinite)) return false;
  const seen = intersect(boundsOf(outline), wholeWindow(info));
  return areaOf(seen) > 2 ** 20 || (areaOf(seen) > 0 && countPixels(rasterise(outline, seen)) > 0);
}

/** The features of a vector file that cover a pixel of the scene, with their attributes. */
export async function readFeatures(
  path: string,
  info: RasterInfo,
  sceneName: string = '',
): Promise<{ features: SceneFeature[]; warnings: string[] }> {
  const systems = new Set<string>();
  const all = (await readVector(path, sceneName)).flatMap((layer) => {
    try {
      const positions = positionsIn(layer.features);
      const system = systemOf(layer, positions, info);
      systems.add(system === 'pixels' ? system : systemName(system));
      const pixels = toPixels(path, system, info, positions);
      let next = 0;
      return layer.features.map(({ geometry, properties }) => ({
        outline: outlineOf(geometry, () => pixels[next++]),
        properties: properties ?? {},
      }));
    } catch (error) {
      throw error instanceof InputError
        ? error
        : new InputError(`${path}: a geometry is damaged (${(error as Error).message}).`);
    }
  });
  const features = all.filter(({ outline }) => coversPixels(outline, info));
  const missed = `${path}: ${counted(all.length - features.length, 'feature')} of ${all.length} with no pixel in the scene. The file is in ${[...systems].join(', ')}, and the scene in ${systemName(info)}.`;
  const advice =
    info.transform && !isKnownSystem(info)
      ? ' Give the scene a system, as with a .prj beside its world file.'
      : '';
  if (all.length > 0 && features.length === 0) throw new InputError(missed + advice);
  return { features, warnings: features.length < all.length ? [missed] : [] };
}

/** The first of these attributes that a feature has a value for, in any letter case. */
export function attributeOf({ properties }: SceneFeature, ...names: string[]): string | undefined {
  const values = new Map(
    Object.entries(properties).map(([key, value]) => [key.trim().toLowerCase(), String(value ?? '').trim()]),
  );
  return names.map((name) => values.get(name.toLowerCase())).find(Boolean);
}
