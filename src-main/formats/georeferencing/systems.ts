import type { RasterInfo } from '#main/shared/raster';
import { USER_DEFINED } from './geo-keys';
import { askProj } from './proj/ask';

/** A coordinate system: an EPSG code, a definition, or neither where it is unknown. */
export type CoordinateSystem = Pick<RasterInfo, 'epsg' | 'customSystem'>;

export const WGS84: CoordinateSystem = { epsg: 4326 };

export function utmCode(zone: number, isSouth: boolean): number {
  return (isSouth ? 32700 : 32600) + zone;
}

/** UTM on WGS 84 or ETRS89. Most orthophotos are in one of these, which need no look in the register. */
export function utmOf({ epsg }: CoordinateSystem): { zone: number; isSouth: boolean; errorM: number } | null {
  if (epsg === null) return null;
  const zone = epsg % 100;
  const series = epsg - zone;
  if (series === 25800 && zone >= 28 && zone <= 37) return { zone, isSouth: false, errorM: 1 };
  const isWgs84 = (series === 32600 || series === 32700) && zone >= 1 && zone <= 60;
  return isWgs84 ? { zone, isSouth: series === 32700, errorM: 0 } : null;
}

/** Only what makes up the system, from a raster's details. */
export function systemIn({ epsg, customSystem }: CoordinateSystem): CoordinateSystem {
  return epsg !== null || !customSystem ? { epsg } : { epsg, customSystem };
}

/** The EPSG code of a system that a file spells out, where it has one that a GeoTIFF can hold. */
function identified(system: CoordinateSystem): CoordinateSystem {
  const epsg = askProj('identify', system).answer;
  return epsg && epsg < USER_DEFINED ? { epsg } : system;
}

/** WKT of any dialect. The commonest systems are known at sight. */
export function systemOfWkt(text: string): CoordinateSystem {
  const wkt = text.trim();
  if (!wkt) return { epsg: null };
  const coded = { epsg: Number(/(?:AUTHORITY|ID)\["EPSG",\s*"?(\d+)"?\]\s*\]$/i.exec(wkt)?.[1]) };
  if (coded.epsg === WGS84.epsg || utmOf(coded)) return coded;
  const utm = /^PROJCS\["WGS_1984_UTM_Zone_(\d+)([NS])".*UNIT\["Meter",1(\.0*)?\]\]$/i.exec(wkt);
  if (utm) return { epsg: utmCode(Number(utm[1]), /s/i.test(utm[2])) };
  if (/^GEOGCS\["GCS_WGS_1984".*"Greenwich".*"Degree"/i.test(wkt)) return WGS84;
  return identified({ epsg: null, customSystem: { wkt } });
}

export function isKnownSystem({ epsg, customSystem }: CoordinateSystem): boolean {
  return epsg !== null || customSystem !== undefined;
}

/** Whether coordinates in one are coordinates in the other, even if neither can be placed on the Earth. */
export function isSameSystem(a: CoordinateSystem, b: CoordinateSystem): boolean {
  if (JSON.stringify(systemIn(a)) === JSON.stringify(systemIn(b))) return true;
  if (!isKnownSystem(a) || !isKnownSystem(b) || (a.epsg !== null && b.epsg !== null)) return false;
  return askProj('areSame', systemIn(a), systemIn(b)).answer === true;
}

/** The metres in one unit of a system; null where it is in angles, or is not understood. */
export function metresPerUnit(system: CoordinateSystem): number | null {
  if (utmOf(system)) return 1;
  if (system.epsg === WGS84.epsg || !isKnownSystem(system)) return null;
  return askProj('axes', systemIn(system)).answer?.unitM ?? null;
}

export function isGeographic(system: CoordinateSystem): boolean {
  if (utmOf(system)) return false;
  return system.epsg === WGS84.epsg || askProj('axes', systemIn(system)).answer?.unitM === null;
}

export function systemName({ epsg, customSystem }: CoordinateSystem): string {
  if (epsg !== null) return `EPSG:${epsg}`;
  if (!customSystem) return 'no coordinate system';
  const name = 'wkt' in customSystem && /"([^"]+)"/.exec(customSystem.wkt)?.[1];
  return name && !/^un(known|named)$/i.test(name) ? name : 'a custom coordinate system';
}
