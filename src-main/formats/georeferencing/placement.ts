import { existsSync } from 'node:fs';
import type { GeoTransform, RasterInfo } from '#main/shared/raster';
import { readText } from '../read-text';
import { elementsNamed, readXml, textOf, type XmlElement } from '../read-xml';
import { findSidecar } from '../sidecars';
import { askProj } from './proj/ask';
import { type CoordinateSystem, isKnownSystem, systemIn, systemOfWkt, utmOf } from './systems';
import { readWorldFile } from './world-file';

export type Placement = Pick<RasterInfo, 'epsg' | 'transform' | 'customSystem'>;

export const UNPLACED: Placement = { epsg: null, transform: null };

/** Null unless the numbers are six, and give each pixel some ground. */
export function soundTransform(t: number[] | null): GeoTransform | null {
  return t?.length === 6 && t.every(Number.isFinite) && t[1] * t[5] !== t[2] * t[4]
    ? (t as GeoTransform)
    : null;
}

/** GDAL notes which axis of the definition each of the file's is. Nearly always the file has east first. */
function holdsNorthFirst(srs: XmlElement | undefined, system: CoordinateSystem): boolean {
  const mapping = textOf(srs, 'dataAxisToSRSAxisMapping');
  if (!mapping || !/^(1,2|2,1)/.test(mapping)) return false;
  const isDefinedNorthFirst = !utmOf(system) && askProj('axes', system).answer?.isNorthFirst;
  return isDefinedNorthFirst === mapping.startsWith('1');
}

/** The .aux.xml in which GDAL, QGIS and ArcGIS keep what a format cannot hold, and what was changed afterwards. */
async function readAuxPlacement(raster: string): Promise<Placement | 'control points'> {
  const path = `${raster}.aux.xml`;
  if (!existsSync(path)) return UNPLACED;
  const [dataset = {}] = elementsNamed(await readXml(path), 'PAMDataset');
  const [srs] = elementsNamed(dataset, 'SRS');
  const system = systemOfWkt(textOf(srs) || (textOf(elementsNamed(dataset, 'WKT')[0]) ?? ''));
  const t = soundTransform(textOf(dataset, 'GeoTransform')?.split(',').map(Number) ?? null);
  if (!t && ['GCP', 'SourceGCPs'].some((name) => elementsNamed(dataset, name).length > 0))
    return 'control points';
  const isSwapped = t && isKnownSystem(system) && holdsNorthFirst(srs, system);
  return { ...system, transform: isSwapped ? [t[3], t[4], t[5], t[0], t[1], t[2]] : t };
}

/**
 * Where a raster lies, from what it holds itself and the files beside it. The system and the transform are each taken
 * from the first that has one, in GDAL's order: .aux.xml, the raster, then a world file and .prj. An ENVI header is
 * edited in place, so it comes before the .aux.xml.
 */
export async function placeRaster(
  path: string,
  own: Placement,
  isOwnFirst: boolean = false,
): Promise<Placement> {
  const aux = await readAuxPlacement(path);
  // They have replaced whatever the raster says of its place, and we do not fit them.
  if (aux === 'control points') return isOwnFirst ? own : UNPLACED;
  const sources = isOwnFirst ? [own, aux] : [aux, own];
  const transform = sources.find((source) => source.transform)?.transform ?? (await readWorldFile(path));
  const known = sources.find(isKnownSystem);
  const prj = !known && transform && findSidecar(path, '.prj');
  return { ...systemIn(known ?? (prj ? systemOfWkt(await readText(prj)) : UNPLACED)), transform };
}
