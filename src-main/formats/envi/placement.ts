import type { GeoTransform } from '#main/shared/raster';
import { type CoordinateSystem, systemOfWkt, utmCode, WGS84 } from '../georeferencing/systems';
import type { Placement } from '../georeferencing/world-file';
import { type EnviHeader, listIn } from './header';

/** Zone 0 of the northern UTM series on other datums. */
const UTM_SERIES: [RegExp, number][] = [
  [/north america 1983|nad.?83/i, 26900],
  [/north america 1927|nad.?27/i, 26700],
  [/etrs.?89/i, 25800],
  [/european 1950/i, 23000],
];

function systemOf(fields: string[]): CoordinateSystem {
  const datum = fields.slice(7).join();
  const isWgs84 = /wgs.?84/i.test(datum);
  if (/^geographic/i.test(fields[0]) && isWgs84) return WGS84;
  const zone = Number(fields[7]);
  const isSouth = /^s/i.test(fields[8] ?? '');
  if (!/^utm/i.test(fields[0]) || !(zone >= 1 && zone <= 60) || /units\s*=\s*(feet|km)/i.test(datum))
    return { epsg: null };
  const series = UTM_SERIES.find(([name]) => name.test(datum))?.[1];
  return { epsg: isWgs84 ? utmCode(zone, isSouth) : series && !isSouth ? series + zone : null };
}

/** From `map info`, whose reference pixel counts from 1 at the top left corner. Rotation is as GDAL reads it. */
export function enviPlacement(header: EnviHeader): Placement {
  const fields = listIn(header, 'map info');
  const [column, row, x, y, across, down] = fields.slice(1, 7).map(Number);
  if (![column, row, x, y, across, down].every(Number.isFinite) || across * down === 0)
    return { epsg: null, transform: null };
  const degrees = Number.parseFloat(/rotation\s*=\s*([^,]+)/i.exec(fields.join())?.[1] ?? '') || 0;
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const left = x - (column - 1) * across;
  const top = y + (row - 1) * down;
  // Half a turn is how a south-up picture is written.
  const transform: GeoTransform =
    Math.abs(degrees) === 180
      ? [left, across, 0, top, 0, down]
      : [left, cos * across, sin * across, top, sin * down, -cos * down];
  const named = systemOf(fields);
  const wkt = header.get('coordinate system string');
  const defined = wkt ? systemOfWkt(wkt) : named;
  return { ...(defined.epsg === null && named.epsg !== null ? named : defined), transform };
}
