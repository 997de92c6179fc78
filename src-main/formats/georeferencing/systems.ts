import { requireNow } from '#main/require-now';
import type { RasterInfo } from '#main/shared/raster';

/** A coordinate system: an EPSG code, a definition, or neither where it is unknown. */
export type CoordinateSystem = Pick<RasterInfo, 'epsg' | 'customSystem'>;

export const WGS84: CoordinateSystem = { epsg: 4326 };

function fromGeoKeys(keys: object): string | null {
  const { toProj4 }: typeof import('geotiff-geokeys-to-proj4') = requireNow('geotiff-geokeys-to-proj4');
  const { proj4, errors } = toProj4(keys as never);
  return Object.keys(errors).length ? null : proj4.replace(/\+axis=\w+/, '');
}

/** The list has the shifts of older datums. Codes newer than it are on datums within two metres of WGS 84. */
function registered(epsg: number): string | null {
  return (
    requireNow('proj4-list')[`EPSG:${epsg}`]?.[1] ??
    fromGeoKeys({ GTModelTypeGeoKey: 1, ProjectedCSTypeGeoKey: epsg })
  );
}

export function utmCode(zone: number, isSouth: boolean): number {
  return (isSouth ? 32700 : 32600) + zone;
}

/** The code that closes the text, or that Esri's name for a WGS 84 system stands for; else the text itself. */
export function systemOfWkt(text: string): CoordinateSystem {
  const wkt = text.trim();
  const code = /(?:AUTHORITY|ID)\["EPSG",\s*"?(\d+)"?\]\s*\]$/i.exec(wkt)?.[1];
  if (code) return { epsg: Number(code) };
  const utm = /^PROJCS\["WGS_1984_UTM_Zone_(\d+)([NS])"/i.exec(wkt);
  if (utm) return { epsg: utmCode(Number(utm[1]), /s/i.test(utm[2])) };
  return /^GEOGCS\["GCS_WGS_1984"/i.test(wkt) ? WGS84 : { epsg: null, customSystem: { wkt } };
}

export function isKnownSystem({ epsg, customSystem }: CoordinateSystem): boolean {
  return epsg !== null || customSystem !== undefined;
}

export function systemName({ epsg, customSystem }: CoordinateSystem): string {
  if (epsg !== null) return `EPSG:${epsg}`;
  if (!customSystem) return 'no coordinate system';
  return ('wkt' in customSystem && /"([^"]+)"/.exec(customSystem.wkt)?.[1]) || 'a custom coordinate system';
}

/** A PROJ string or WKT; null where the system is unknown. */
export function definitionOf({ epsg, customSystem }: CoordinateSystem): string | null {
  if (epsg !== null) return registered(epsg);
  if (!customSystem) return null;
  if ('wkt' in customSystem) return customSystem.wkt;
  const definition = fromGeoKeys(customSystem.geoKeys);
  // The conversion leaves the datum's shift out, which can be hundreds of metres.
  const datum = registered(Number(customSystem.geoKeys.GeographicTypeGeoKey ?? 4326)) ?? '';
  return definition && `${definition} ${/\+(towgs84|datum)=\S+/.exec(datum)?.[0] ?? ''}`;
}
