import type { FeatureCollection, Geometry } from 'geojson';
import { escapeXml } from '#main/formats/read-xml';
import { toGeoPackage } from '#main/formats/vector/geopackage';
import { IN_PIXELS, PIXEL_OUTLINE } from '#main/formats/vector/layer';
import { type OutlineFeature, toZippedShapefile } from '#main/formats/vector/shapefile-writer';
import { InputError } from '#main/shared/input-error';
import { mapOutline, signedArea } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { Point, Ring } from '#main/shared/target';
import { georeference } from './georeference';

/** Each is also the file's extension; `zip` is a Shapefile. */
export const VECTOR_FORMATS = ['geojson', 'kml', 'zip', 'gpkg'] as const;

/**
 * Outlines in a scene's pixels, moved to WGS 84 where the scene has a place. Otherwise they stay in pixels and
 * say so, with the camera's position where it is known. Outer rings run anticlockwise, as RFC 7946 asks.
 */
export function placeFeatures(features: OutlineFeature[], info: RasterInfo | undefined): OutlineFeature[] {
  const place = info && georeference(info);
  const camera = info?.camera?.position;
  const notes = place
    ? {}
    : {
        ...IN_PIXELS,
        ...(camera && {
          camera_lon: camera.longitude,
          camera_lat: camera.latitude,
          position: 'approximate: of the camera',
        }),
      };
  const wind = (ring: Ring, at: number): Ring =>
    signedArea(ring.map(([x, y]) => [x - ring[0][0], y - ring[0][1]])) > 0 === (at === 0)
      ? ring
      : ring.toReversed();
  return features.map(({ outline, properties }) => ({
    outline: (place ? mapOutline(outline, place.toLonLat) : outline).map((polygon) => polygon.map(wind)),
    properties: { ...properties, ...notes } as OutlineFeature['properties'],
  }));
}

const isInPixels = ({ properties }: OutlineFeature): boolean =>
  properties.coordinates === IN_PIXELS.coordinates;

/** For a file whose geometry is in degrees: an outline in pixels becomes an attribute. */
function withPixelOutline(feature: OutlineFeature): OutlineFeature {
  if (!isInPixels(feature)) return feature;
  const properties = { ...feature.properties, [PIXEL_OUTLINE]: JSON.stringify(feature.outline) };
  return { outline: [], properties };
}

/** Every GIS takes a GeoJSON geometry for degrees, so an outline in pixels is an attribute, and the geometry is null. */
export function toGeoJson(placed: OutlineFeature[]): FeatureCollection<Geometry | null> {
  return {
    type: 'FeatureCollection',
    features: placed.map((feature) => {
      const { outline, properties } = feature;
      return isInPixels(feature)
        ? { type: 'Feature', geometry: null, properties: { ...properties, [PIXEL_OUTLINE]: outline } }
        : { type: 'Feature', geometry: { type: 'MultiPolygon', coordinates: outline }, properties };
    }),
  };
}

/** How a feature shows in a viewer of KML. */
export interface PlacemarkLook {
  name: string;
  /** `#rrggbb`. */
  colour: string;
  /** HTML. */
  balloon: string;
  /** Where its label stands, in degrees. */
  pin: Point | null;
}

const element = (name: string, content: string): string => `<${name}>${content}</${name}>`;
const kmlPoint = (lonLat: unknown[]): string => element('Point', element('coordinates', lonLat.join()));

function kmlStyle(colour: string): string {
  // KML orders a colour as alpha, blue, green, red.
  const ink = element('color', colour.replace(/#(..)(..)(..)/, 'ff$3$2$1'));
  return element(
    'Style',
    element('IconStyle', ink) +
      element('LineStyle', ink + element('width', '2')) +
      element('PolyStyle', element('fill', '0')),
  );
}

/** An outline in pixels lies at its camera. Without that it has no geometry, and a viewer only lists it. */
function kmlGeometry(feature: OutlineFeature, pin: Point | null): string {
  const { outline, properties } = feature;
  if (isInPixels(feature))
    return properties.position ? kmlPoint([properties.camera_lon, properties.camera_lat]) : '';
  const boundary = (ring: Ring, at: number): string =>
    element(
      at ? 'innerBoundaryIs' : 'outerBoundaryIs',
      element('LinearRing', element('coordinates', ring.join(' '))),
    );
  const polygons = outline.map((polygon) => element('Polygon', polygon.map(boundary).join('')));
  return element('MultiGeometry', (pin ? kmlPoint(pin) : '') + polygons.join(''));
}

function placemark(feature: OutlineFeature, look?: PlacemarkLook): string {
  const { properties } = withPixelOutline(feature);
  const data = Object.entries(properties).map(
    ([name, value]) =>
      `<Data name="${escapeXml(name)}">${element('value', escapeXml(String(value ?? '')))}</Data>`,
  );
  return element(
    'Placemark',
    element('name', escapeXml(look?.name ?? String(properties.class ?? ''))) +
      (look ? element('description', escapeXml(look.balloon)) + kmlStyle(look.colour) : '') +
      element('ExtendedData', data.join('')) +
      kmlGeometry(feature, look?.pin ?? null),
  );
}

/** `looks` follow the features, which come from `placeFeatures`. */
export function toKml(placed: OutlineFeature[], shown?: { name: string; looks: PlacemarkLook[] }): string {
  if (placed.length && placed.every((feature) => isInPixels(feature) && !feature.properties.position))
    throw new InputError('KML needs a place on the Earth, and this scene has none. Export GeoJSON.');
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${shown ? element('name', escapeXml(shown.name)) : ''}`,
    ...placed.map((feature, at) => placemark(feature, shown?.looks[at])),
    '</Document></kml>\n',
  ].join('\n');
}

/** The bytes of a file of features from `placeFeatures`. */
export async function encodeFeatures(
  placed: OutlineFeature[],
  format: (typeof VECTOR_FORMATS)[number],
): Promise<Uint8Array> {
  if (format === 'geojson') return Buffer.from(JSON.stringify(toGeoJson(placed)));
  if (format === 'kml') return Buffer.from(toKml(placed));
  const inPixels = placed.filter(isInPixels).length;
  const isMixed = inPixels > 0 && inPixels < placed.length;
  // An attribute of a Shapefile is too short for an outline.
  if (isMixed && format === 'zip')
    throw new InputError('Only some of these scenes have a place on the Earth. Export them apart.');
  const features = isMixed ? placed.map(withPixelOutline) : placed;
  const fields = [...new Set(features.flatMap(({ properties }) => Object.keys(properties)))].map((name) => ({
    name,
    isNumber: features.every(({ properties }) => typeof properties[name] !== 'string'),
  }));
  return (format === 'zip' ? toZippedShapefile : toGeoPackage)(features, fields, isMixed || inPixels === 0);
}
