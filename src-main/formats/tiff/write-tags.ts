import { color } from 'd3-color';
import type { Band } from '#main/shared/band';
import type { RasterInfo } from '#main/shared/raster';
import { type GeoKeys, MODEL, USER_DEFINED } from '../georeferencing/geo-keys';
import { isGeographic } from '../georeferencing/systems';
import { escapeXml } from '../read-xml';
import { SAMPLE_TYPES } from '../samples';
import { predictorOf, type TileCoding } from './encode-tile';
import { PHOTOMETRIC } from './layout';
import { ERROR_ITEM, WKT_CITATION } from './placement';

/** Values by tag number. The array's type is the tag's. */
export type Tags = Record<
  number,
  string | Uint8Array | Uint16Array | Uint32Array | Float64Array | BigUint64Array | undefined
>;

/** A value of a class map, as a GIS shows it. */
export interface MapClass {
  code: number;
  name: string;
  /** `#rrggbb` */
  colour: string;
}

const shorts = (...values: number[]): Uint16Array => Uint16Array.from(values);

function colourMap(classes: MapClass[], entries: number): Uint16Array {
  const map = new Uint16Array(3 * entries);
  for (const { code, colour } of classes) {
    const { r, g, b } = color(colour)?.rgb() ?? { r: 0, g: 0, b: 0 };
    for (const [channel, level] of [r, g, b].entries()) map[channel * entries + code] = 257 * level;
  }
  return map;
}

/** What every level says of its samples. Bands are stored apart, so reading one never decodes the others. */
export function sampleTags(bandCount: number, coding: TileCoding, classes?: MapClass[]): Tags {
  const { bytes, format } = SAMPLE_TYPES[coding.sampleType];
  const palette =
    classes && bandCount === 1 && format === 1 && bytes <= 2 && colourMap(classes, 256 ** bytes);
  return {
    258: new Uint16Array(bandCount).fill(8 * bytes), // BitsPerSample
    259: shorts(coding.compress ? 8 : 1), // Compression
    262: shorts(palette ? PHOTOMETRIC.palette : 1), // PhotometricInterpretation
    277: shorts(bandCount), // SamplesPerPixel
    284: shorts(bandCount > 1 ? 2 : 1), // PlanarConfiguration
    ...(coding.compress && { 317: shorts(predictorOf(coding)) }), // Predictor
    ...(palette && { 320: palette }), // ColorMap
    322: shorts(coding.tileSide), // TileWidth
    323: shorts(coding.tileSide), // TileLength
    ...(bandCount > 1 && { 338: new Uint16Array(bandCount - 1) }), // ExtraSamples
    339: new Uint16Array(bandCount).fill(format), // SampleFormat
    ...(coding.noData !== null && { 42113: String(coding.noData).toLowerCase() }), // GDAL_NODATA
  };
}

function bandItems(
  { name, scale, offset, unit, wavelengthNm, widthNm, bad }: Band,
  sample: number,
): string[] {
  // GDAL unescapes a value twice.
  const item = (key: string, value: unknown, attribute: string = ''): string =>
    `<Item name="${key}" sample="${sample}"${attribute}>${escapeXml(escapeXml(String(value)))}</Item>`;
  const role = (key: string, value: unknown): string => item(key, value, ` role="${key.toLowerCase()}"`);
  const micrometres = (key: string, nm: number): string => item(key, nm / 1000, ' domain="IMAGERY"');
  return [
    role('DESCRIPTION', name),
    ...(scale !== 1 || offset !== 0 ? [role('SCALE', scale), role('OFFSET', offset)] : []),
    ...(unit === 'count' ? [] : [role('UNITTYPE', unit)]),
    ...(wavelengthNm === null
      ? []
      : [
          item('wavelength', wavelengthNm),
          item('wavelength_units', 'Nanometers'),
          micrometres('CENTRAL_WAVELENGTH_UM', wavelengthNm),
        ]),
    ...(widthNm === null ? [] : [item('fwhm', widthNm), micrometres('FWHM_UM', widthNm)]),
    ...(bad ? [item('bbl', 0)] : []),
  ];
}

function geoKeysOf({ epsg, customSystem }: RasterInfo): GeoKeys | null {
  if (epsg !== null) {
    return isGeographic({ epsg })
      ? { GTModelTypeGeoKey: MODEL.geographic, GeographicTypeGeoKey: epsg }
      : { GTModelTypeGeoKey: MODEL.projected, ProjectedCSTypeGeoKey: epsg };
  }
  if (!customSystem) return null;
  return 'wkt' in customSystem
    ? { GTModelTypeGeoKey: USER_DEFINED, PCSCitationGeoKey: WKT_CITATION + customSystem.wkt }
    : customSystem.geoKeys;
}

/** The keys that GeoTIFF 1.1 types as doubles. */
const isDoubleKey = (id: number): boolean =>
  [2053, 2055, 2057, 2058, 2059, 2061, 2062].includes(id) || (id >= 3077 && id <= 3096);

async function geoKeyTags(info: RasterInfo): Promise<Tags> {
  const keys = geoKeysOf(info);
  if (!keys) return {};
  const ids: Record<string, number> = (await import('geotiff')).globals.geoKeys;
  const entries = Object.entries({ ...keys, GTRasterTypeGeoKey: 1 }).filter(([name]) => name in ids);
  const directory = [1, 1, 0, entries.length];
  const doubles = [] as number[];
  let text = '';
  for (const [name, value] of entries.sort(([a], [b]) => ids[a] - ids[b]) as [
    string,
    number | string | number[],
  ][]) {
    if (typeof value === 'string') {
      directory.push(ids[name], 34737, Buffer.byteLength(value) + 1, Buffer.byteLength(text));
      text += `${value}|`;
    } else if (typeof value === 'number' && !isDoubleKey(ids[name])) {
      directory.push(ids[name], 0, 1, value);
    } else {
      directory.push(ids[name], 34736, [value].flat().length, doubles.length);
      doubles.push(...[value].flat());
    }
  }
  return {
    34735: shorts(...directory),
    ...(doubles.length > 0 && { 34736: Float64Array.from(doubles) }),
    ...(text && { 34737: text }),
  };
}

function transformTags({ transform }: RasterInfo): Tags {
  if (!transform) return {};
  const [x, a, b, y, d, e] = transform;
  if (b === 0 && d === 0 && a > 0 && e < 0) {
    // ModelPixelScale and ModelTiepoint
    return { 33550: Float64Array.of(a, -e, 0), 33922: Float64Array.of(0, 0, 0, x, y, 0) };
  }
  return { 34264: Float64Array.of(a, b, 0, x, d, e, 0, y, 0, 0, 0, 0, 0, 0, 0, 1) }; // ModelTransformation
}

function sceneItems({ camera, errorM }: RasterInfo): string[] {
  const { longitude, latitude, altitude } = camera?.position ?? {};
  const facts = {
    [ERROR_ITEM]: errorM,
    CAPTURED_AT: camera?.capturedAt,
    APPROXIMATE_CAMERA_LONGITUDE: longitude,
    APPROXIMATE_CAMERA_LATITUDE: latitude,
    APPROXIMATE_CAMERA_ALTITUDE: altitude,
  };
  return Object.entries(facts).flatMap(([name, value]) =>
    value === undefined || value === null ? [] : `<Item name="${name}">${value}</Item>`,
  );
}

/** What only the full picture says: its place and its bands. */
export async function sceneTags(info: RasterInfo): Promise<Tags> {
  const items = [...sceneItems(info), ...info.bands.flatMap(bandItems)];
  return {
    ...transformTags(info),
    ...(await geoKeyTags(info)),
    42112: `<GDALMetadata>\n${items.join('\n')}\n</GDALMetadata>`,
  };
}

/** The .aux.xml from which GDAL and QGIS take a class map's names, as TIFF has no tag for them. */
export function classNamesXml(classes: MapClass[]): string {
  const names = new Map(classes.map(({ code, name }) => [code, name]));
  const categories = Array.from(
    { length: Math.max(...names.keys()) + 1 },
    (_, code) => `<Category>${escapeXml(names.get(code) ?? '')}</Category>`,
  );
  return `<PAMDataset><PAMRasterBand band="1"><CategoryNames>\n${categories.join('\n')}\n</CategoryNames></PAMRasterBand></PAMDataset>\n`;
}
