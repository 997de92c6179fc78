import type { Feature, Geometry, Position } from 'geojson';
import { WGS84 } from '../georeferencing/systems';
import { childrenOf, elementsNamed, parseXml, textOf, type XmlElement } from '../read-xml';
import type { VectorLayer } from './layer';

/** Longitude, latitude and maybe height, with commas between them and spaces between positions. */
function positionsOf(element: XmlElement): Position[] {
  const text = textOf(elementsNamed(element, 'coordinates')[0]) ?? '';
  const tuples = text
    .replace(/\s*,\s*/g, ',')
    .split(/\s+/)
    .filter(Boolean);
  return tuples.map((tuple) => {
    const position = tuple.split(',', 2).map((number) => (number ? Number(number) : Number.NaN));
    if (position.length < 2 || !position.every(Number.isFinite))
      throw new Error(`"${tuple.slice(0, 40)}" is not a position`);
    return position;
  });
}

function geometryOf(placemark: XmlElement): Geometry {
  const polygons = elementsNamed(placemark, 'Polygon').map((polygon): Geometry => {
    const boundaries = [...childrenOf(polygon, 'outerBoundaryIs'), ...childrenOf(polygon, 'innerBoundaryIs')];
    return {
      type: 'Polygon',
      coordinates: boundaries.flatMap((boundary) => elementsNamed(boundary, 'LinearRing').map(positionsOf)),
    };
  });
  // Beside a polygon, a point only says where its label goes.
  const points = polygons.length ? [] : elementsNamed(placemark, 'Point').flatMap(positionsOf);
  return {
    type: 'GeometryCollection',
    geometries: [...polygons, { type: 'MultiPoint', coordinates: points }],
  };
}

function featureOf(placemark: XmlElement, folder: string): Feature {
  const data = [
    ...elementsNamed(placemark, 'Data').map((item) => [textOf(item, 'name'), textOf(item, 'value')]),
    ...elementsNamed(placemark, 'SimpleData').map((item) => [textOf(item, 'name'), textOf(item)]),
  ];
  const own = { name: textOf(placemark, 'name'), description: textOf(placemark, 'description'), folder };
  return {
    type: 'Feature',
    geometry: geometryOf(placemark),
    properties: { ...own, ...Object.fromEntries(data) },
  };
}

function layersIn(container: XmlElement): VectorLayer[] {
  const name = textOf(container, 'name') ?? '';
  const features = childrenOf(container, 'Placemark').map((placemark) => featureOf(placemark, name));
  const inner = [...childrenOf(container, 'Document'), ...childrenOf(container, 'Folder')].flatMap(layersIn);
  return features.length ? [{ name, features, system: WGS84 }, ...inner] : inner;
}

/** Each folder is a layer, as in a GIS. Links to other files are not followed. */
export function kmlLayers(text: string): VectorLayer[] {
  const [root] = childrenOf(parseXml(text, true), 'kml');
  if (!root) throw new Error('expected KML');
  const layers = layersIn(root);
  if (layers.length === 0 && elementsNamed(root, 'NetworkLink').length)
    throw new Error('it only links to other files');
  return layers;
}
