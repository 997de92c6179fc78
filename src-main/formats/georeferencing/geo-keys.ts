/** The keys of a GeoTIFF, by their names in its standard. */
export type GeoKeys = Record<string, number | string | number[]>;

export const USER_DEFINED = 32767;
/** Values of GTModelTypeGeoKey. */
export const MODEL = { projected: 1, geographic: 2 };
/** The EPSG codes of units. */
export const UNIT = { metre: 9001, foot: 9002, surveyFoot: 9003, degree: 9102 };

/** The EPSG code in a key; undefined where the key is absent or user-defined. */
export function codeIn(keys: GeoKeys, name: string): number | undefined {
  const code = keys[`${name}GeoKey`];
  return typeof code === 'number' && code > 0 && code < USER_DEFINED ? code : undefined;
}

/** The first of these keys that holds a number. */
export function numberIn(keys: GeoKeys, ...names: string[]): number | undefined {
  return names.map((name) => keys[`${name}GeoKey`]).find((value) => typeof value === 'number');
}
