import type { Geometry, Position } from 'geojson';
import {
  type CoordinateSystem,
  isKnownSystem,
  systemName,
  WGS84,
} from '#main/formats/georeferencing/systems';
import { readVector, type VectorLayer } from '#main/formats/vector/read-vector';
import { invertTransform } from '#main/shared/geotransform';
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

function toPixels(
  path: string,
  system: CoordinateSystem | 'pixels',
  info: RasterInfo,
): (point: Point) => Point {
  const { transform } = info;
  if (system === 'pixels') return (point) => point;
  if (
    transform &&
    (system.epsg === null ? system === info || !isKnownSystem(info) : system.epsg === info.epsg)
  )
    return (point) => invertTransform(transform, point);
  const from = projectionOf(system);
  const place = georeference(info);
  if (!from || !place)
    throw new InputError(
      `${path}: outlines in ${systemName(system)} cannot be placed on a scene with ${systemName(info)}.`,
    );
  return (point) => place.fromLonLat(from.forward(point));
}

/** A file that names no system is in WGS 84 if its numbers can be degrees, and otherwise in the scene's own. */
function systemOf({ system, features }: VectorLayer, info: RasterInfo): CoordinateSystem | 'pixels' {
  if (system || !info.transform) return system ?? 'pixels';
  const points = features.flatMap(({ geometry }) => outlineOf(geometry, (point) => point).flat(2));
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
      const system = systemOf(layer, info);
      systems.add(system === 'pixels' ? system : systemName(system));
      const toPixel = toPixels(path, system, info);
      return layer.features.map(({ geometry, properties }) => ({
        outline: outlineOf(geometry, toPixel),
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
