import type { GeoTransform } from '#main/shared/raster';
import { type Placement, soundTransform, UNPLACED } from '../georeferencing/placement';
import { systemOfWkt } from '../georeferencing/systems';
import { type EnviHeader, listIn } from './header';
import { namedSystem } from './named-system';

/** From `map info`, whose reference pixel counts from 1 at the top left corner. Rotation is as GDAL reads it. */
export function enviPlacement(header: EnviHeader): Placement {
  const fields = listIn(header, 'map info');
  const [column, row, x, y, across, down] = fields.slice(1, 7).map(Number);
  if (![column, row, x, y, across, down].every(Number.isFinite) || across * down === 0) return UNPLACED;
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
  const wkt = header.get('coordinate system string');
  const system = wkt ? systemOfWkt(wkt) : namedSystem(fields, listIn(header, 'projection info'));
  return { ...system, transform: soundTransform(transform) };
}
