import { applyTransform, invertTransform } from './geotransform';
import type { GeoTransform } from './raster';
import type { Point } from './target';

/** Converts between a system and WGS 84, as proj4 does: `forward` gives longitude and latitude. */
export interface Projection {
  forward(point: Point): Point;
  inverse(point: Point): Point;
}

/** A scene's pixels on the Earth. Longitude comes before latitude, in WGS 84 degrees. */
export interface Georeference {
  toLonLat(pixel: Point): Point;
  fromLonLat(lonLat: Point): Point;
  /** How far off a position may be, m: for a raw capture, nine times in ten, and otherwise by its datum's shift. */
  errorM: number;
}

export function georeferenceOf(
  transform: GeoTransform,
  projection: Projection,
  errorM: number = 0,
): Georeference {
  return {
    errorM,
    toLonLat: (pixel) => projection.forward(applyTransform(transform, pixel)),
    fromLonLat: (lonLat) => invertTransform(transform, projection.inverse(lonLat)),
  };
}

/** WGS 84: the equatorial radius in metres, and the square of the eccentricity. */
const RADIUS = 6378137;
const ECCENTRICITY_SQUARED = 0.00669437999014;

/** Metres east and north of `origin`, from the ellipsoid's radii of curvature. For distances within a scene. */
export function metresFrom(origin: Point, [longitude, latitude]: Point): Point {
  const radians = Math.PI / 180;
  const middle = ((origin[1] + latitude) / 2) * radians;
  const w = Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(middle) ** 2);
  const east = ((longitude - origin[0] + 540) % 360) - 180;
  return [
    (east * radians * RADIUS * Math.cos(middle)) / w,
    ((latitude - origin[1]) * radians * RADIUS * (1 - ECCENTRICITY_SQUARED)) / w ** 3,
  ];
}

/** The inverse of `metresFrom`. */
export function lonLatAt(origin: Point, [east, north]: Point): Point {
  const step = 1e-3;
  let latitude = origin[1] + (step * north) / metresFrom(origin, [origin[0], origin[1] + step])[1];
  // Twice more, since a degree's length depends on the latitude that is being sought.
  for (let pass = 0; pass < 2 && latitude !== origin[1]; pass++)
    latitude = origin[1] + ((latitude - origin[1]) * north) / metresFrom(origin, [origin[0], latitude])[1];
  const longitude = origin[0] + east / metresFrom(origin, [origin[0] + 1, latitude])[0];
  return [longitude - 360 * Math.round(longitude / 360), latitude];
}
