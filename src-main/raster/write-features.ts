import { buffer } from 'node:stream/consumers';
import type { FeatureCollection, Geometry } from 'geojson';
import { escapeXml } from '#main/formats/read-xml';
import { toGeoPackage } from '#main/formats/vector/geopackage';
import { IN_PIXELS, PIXEL_OUTLINE } from '#main/formats/vector/layer';
import { type OutlineFeature, toZippedShapefile } from '#main/formats/vector/shapefile-writer';
import { InputError } from '#main/shared/input-error';
import { mapOutline, signedArea } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { Ring } from '#main/shared/target';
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

function placemark(feature: OutlineFeature): string {
  const { outline, properties } = feature;
  const element = (name: string, content: string): string => `<${name}>${content}</${name}>`;
  const boundary = (ring: Ring, at: number): string =>
    element(
      at ? 'innerBoundaryIs' : 'outerBoundaryIs',
      element('LinearRing', element('coordinates', ring.join(' '))),
    );
  const inPixels = isInPixels(feature);
  if (inPixels && !properties.position)
    throw new InputError('KML needs a place on the Earth, and this scene has none. Export GeoJSON.');
  const geometry = inPixels
    ? element('Point', element('coordinates', `${properties.camera_lon},${properties.camera_lat}`))
    : element(
        'MultiGeometry',
        outline.map((polygon) => element('Polygon', polygon.map(boundary).join(''))).join(''),
      );
  const data = Object.entries({
    ...properties,
    ...(inPixels && { [PIXEL_OUTLINE]: JSON.stringify(outline) }),
  }).map(
    ([name, value]) =>
      `<Data name="${escapeXml(name)}">${element('value', escapeXml(String(value ?? '')))}</Data>`,
  );
  return element(
    'Placemark',
    element('name', escapeXml(String(properties.class ?? ''))) +
      element('ExtendedData', data.join('')) +
      geometry,
  );
}

const TEXT_FORMATS = {
  geojson: {
    start: '{"type":"FeatureCollection","features":[',
    of: (placed: OutlineFeature[]): string => JSON.stringify(toGeoJson(placed).features).slice(1, -1),
    between: ',',
    end: ']}',
  },
  kml: {
    start: '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n',
    of: (placed: OutlineFeature[]): string => placed.map(placemark).join('\n'),
    between: '\n',
    end: '\n</Document></kml>\n',
  },
};

/** The text of a file of features from `placeFeatures`, of which only one batch is held at a time. */
export async function* featureText(
  batches: AsyncIterable<OutlineFeature[]> | OutlineFeature[][],
  format: keyof typeof TEXT_FORMATS,
): AsyncGenerator<string> {
  const { start, of, between, end } = TEXT_FORMATS[format];
  yield start;
  let before = '';
  for await (const placed of batches) {
    if (placed.length === 0) continue;
    yield before + of(placed);
    before = between;
  }
  yield end;
}

/** The bytes of a file of features from `placeFeatures`. */
export async function encodeFeatures(
  placed: OutlineFeature[],
  format: (typeof VECTOR_FORMATS)[number],
): Promise<Uint8Array> {
  if (format === 'geojson' || format === 'kml') return buffer(featureText([placed], format));
  const inPixels = placed.filter(isInPixels).length;
  if (inPixels > 0 && inPixels < placed.length)
    throw new InputError('Only some of these scenes have a place on the Earth. Export them apart.');
  const fields = [...new Set(placed.flatMap(({ properties }) => Object.keys(properties)))].map((name) => ({
    name,
    isNumber: placed.every(({ properties }) => typeof properties[name] !== 'string'),
  }));
  return (format === 'zip' ? toZippedShapefile : toGeoPackage)(placed, fields, inPixels === 0);
}
