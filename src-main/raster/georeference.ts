import type proj4 from 'proj4';
import { type CoordinateSystem, definitionOf } from '#main/formats/georeferencing/systems';
import { requireNow } from '#main/require-now';
import { type Georeference, georeferenceOf, metresFrom, type Projection } from '#main/shared/georeference';
import type { RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';

type Placed = Omit<RasterInfo, 'bands' | 'gsd'>;

/** Null where the system is unknown, or is one that cannot be converted. */
export function projectionOf(system: CoordinateSystem): Projection | null {
  try {
    const definition = definitionOf(system);
    if (!definition) return null;
    return (requireNow('proj4') as typeof proj4)(definition, 'WGS84');
  } catch {
    return null;
  }
}

/** Null for a scene that has no place on the Earth. */
export function georeference(info: Placed): Georeference | null {
  const projection = info.transform && projectionOf(info);
  if (!info.transform || !projection) return null;
  const found = georeferenceOf(info.transform, projection);
  try {
    const [longitude, latitude] = found.toLonLat([info.width / 2, info.height / 2]);
    return Number.isFinite(longitude) && Math.abs(latitude) <= 90 ? found : null;
  } catch {
    return null;
  }
}

/** Scenes further apart than this many times the size of one are not shown together. */
const NEARBY = 20;

/** A scene's corners in another's pixels, clockwise from its top left; null unless it lies nearby. */
export function cornersIn(scene: Placed, frame: Placed): Point[] | null {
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
  return moved.flat().every((value) => Math.abs(value) < NEARBY * Math.max(frame.width, frame.height))
    ? moved
    : null;
}

/** The side of the central pixel on the ground, in metres. */
export function groundSampleDistance(info: Placed): number | null {
  const { transform: t, epsg, width, height } = info;
  // UTM is true to a thousandth, and most orthophotos can so be opened without loading any projection.
  if (t && /^32[67]\d\d$/.test(String(epsg))) return Math.sqrt(Math.abs(t[1] * t[5] - t[2] * t[4]));
  const place = georeference(info);
  if (!place) return null;
  const x = width / 2;
  const y = height / 2;
  const centre = place.toLonLat([x, y]);
  const across = metresFrom(centre, place.toLonLat([x + 1, y]));
  const down = metresFrom(centre, place.toLonLat([x, y + 1]));
  return Number(Math.sqrt(Math.abs(across[0] * down[1] - across[1] * down[0])).toPrecision(6)) || null;
}
