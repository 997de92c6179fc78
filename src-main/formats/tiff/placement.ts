import type { GeoTransform } from '#main/shared/raster';
import { type CoordinateSystem, systemOfWkt } from '../georeferencing/systems';
import { type Placement, readWorldFile } from '../georeferencing/world-file';
import type { Directory } from './directories';

export const USER_DEFINED = 32767;
/** How GDAL and ArcGIS store a system that the keys cannot express. */
export const WKT_CITATION = 'ESRI PE String = ';
const PIXEL_IS_POINT = 2;
const GEOGRAPHIC_MODEL = 2;

function transformOf(directory: Directory): GeoTransform | null {
  const matrix = directory.numbers('ModelTransformation');
  if (matrix.length === 16) return [matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]];
  const scale = directory.numbers('ModelPixelScale');
  const tie = directory.numbers('ModelTiepoint');
  if (scale.length < 2 || tie.length < 6) return null;
  const across = scale[0];
  const down = -Math.abs(scale[1]);
  return [tie[3] - tie[0] * across, across, 0, tie[4] - tie[1] * down, 0, down];
}

function systemOf(keys: ReturnType<Directory['geoKeys']>): CoordinateSystem {
  const isGeographic = keys.GTModelTypeGeoKey === GEOGRAPHIC_MODEL;
  const code = isGeographic ? keys.GeographicTypeGeoKey : keys.ProjectedCSTypeGeoKey;
  if (typeof code === 'number' && code > 0 && code < USER_DEFINED) return { epsg: code };
  const citation = String(keys.PCSCitationGeoKey ?? '');
  if (citation.startsWith(WKT_CITATION)) return systemOfWkt(citation.slice(WKT_CITATION.length));
  if (!isGeographic && !keys.ProjectionGeoKey && !keys.ProjCoordTransGeoKey) return { epsg: null };
  const { GTRasterTypeGeoKey: _, ...defining } = keys;
  const entries = Object.entries(defining).map(([name, value]) => [
    name,
    typeof value === 'object' ? Array.from(value) : value,
  ]);
  return { epsg: null, customSystem: { geoKeys: Object.fromEntries(entries) } };
}

/** From the GeoTIFF tags, or else from a world file. */
export async function tiffPlacement(directory: Directory): Promise<Placement> {
  const keys = directory.geoKeys();
  const system = systemOf(keys);
  const transform = transformOf(directory);
  if (!transform?.every(Number.isFinite) || transform[1] * transform[5] === transform[2] * transform[4]) {
    const world = await readWorldFile(directory.path);
    return {
      ...system,
      ...world,
      epsg: system.epsg ?? world?.epsg ?? null,
      transform: world?.transform ?? null,
    };
  }
  if (keys.GTRasterTypeGeoKey === PIXEL_IS_POINT) {
    transform[0] -= transform[1] / 2 + transform[2] / 2;
    transform[3] -= transform[4] / 2 + transform[5] / 2;
  }
  return { ...system, transform };
}
