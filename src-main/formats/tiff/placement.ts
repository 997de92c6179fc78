import type { GeoTransform } from '#main/shared/raster';
import { codeIn, type GeoKeys, MODEL, numberIn, UNIT } from '../georeferencing/geo-keys';
import { type Placement, placeRaster, soundTransform } from '../georeferencing/placement';
import { type CoordinateSystem, metresPerUnit, systemOfWkt } from '../georeferencing/systems';
import { elementsNamed, parseXml, textOf } from '../read-xml';
import type { Directory } from './directories';

/** How GDAL and ArcGIS store a system that the keys cannot express. */
export const WKT_CITATION = 'ESRI PE String = ';
const PIXEL_IS_POINT = 2;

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

/** A writer may name a registered system, and then give it another unit. */
function hasOwnUnit(keys: GeoKeys, epsg: number): boolean {
  const isStated = codeIn(keys, 'ProjLinearUnits') ?? numberIn(keys, 'ProjLinearUnitSize');
  const registered = isStated && metresPerUnit({ epsg });
  if (!registered) return false;
  const isMetre = codeIn(keys, 'ProjLinearUnits') === UNIT.metre;
  const stated = isMetre ? 1 : metresPerUnit({ epsg: null, customSystem: { geoKeys: keys } });
  return stated === null || Math.abs(stated / registered - 1) > 1e-9;
}

/** A site's own grid, of which only the unit is known. */
function localGrid(keys: GeoKeys): CoordinateSystem {
  const metres = { [UNIT.metre]: 1, [UNIT.foot]: 0.3048, [UNIT.surveyFoot]: 1200 / 3937 }[
    codeIn(keys, 'ProjLinearUnits') ?? 0
  ];
  const name = String(keys.GTCitationGeoKey ?? '').replaceAll('"', '');
  return metres && name
    ? { epsg: null, customSystem: { wkt: `LOCAL_CS["${name}",UNIT["unit",${metres}]]` } }
    : { epsg: null };
}

function systemOf(keys: GeoKeys): CoordinateSystem {
  const isGeographic = keys.GTModelTypeGeoKey === MODEL.geographic;
  const epsg = codeIn(keys, isGeographic ? 'GeographicType' : 'ProjectedCSType');
  if (epsg && (isGeographic || !hasOwnUnit(keys, epsg))) return { epsg };
  const citation = String(keys.PCSCitationGeoKey ?? '');
  if (citation.startsWith(WKT_CITATION)) return systemOfWkt(citation.slice(WKT_CITATION.length));
  const isDefined = epsg || isGeographic || keys.ProjectionGeoKey || keys.ProjCoordTransGeoKey;
  return isDefined ? { epsg: null, customSystem: { geoKeys: keys } } : localGrid(keys);
}

/** From the GeoTIFF tags, and the files beside it. */
export function tiffPlacement(directory: Directory): Promise<Placement> {
  const { GTRasterTypeGeoKey: rasterType, ...defining } = directory.geoKeys();
  const keys = Object.entries(defining).map(([name, value]) => [
    name,
    typeof value === 'object' ? Array.from(value) : value,
  ]);
  const transform = soundTransform(transformOf(directory));
  if (transform && rasterType === PIXEL_IS_POINT) {
    transform[0] -= transform[1] / 2 + transform[2] / 2;
    transform[3] -= transform[4] / 2 + transform[5] / 2;
  }
  return placeRaster(directory.path, { ...systemOf(Object.fromEntries(keys)), transform });
}

/** Our own item of GDAL's metadata: the radius that holds a position's truth nine times in ten, m. */
export const ERROR_ITEM = 'POSITION_ERROR_M';

export function statedError(directory: Directory): number | undefined {
  const metadata = directory.text('GDAL_METADATA');
  const items = metadata.includes(ERROR_ITEM) ? elementsNamed(parseXml(metadata), 'Item') : [];
  const errorM = Number(textOf(items.find((item) => textOf(item, 'name') === ERROR_ITEM)));
  return errorM > 0 && errorM < Infinity ? errorM : undefined;
}
