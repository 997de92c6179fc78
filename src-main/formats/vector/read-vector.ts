import { readFile, stat } from 'node:fs/promises';
import { parse } from 'node:path';
import type { Feature } from 'geojson';
import { InputError, messageOf, userMessage } from '#main/shared/input-error';
import { type CoordinateSystem, systemOfWkt, WGS84 } from '../georeferencing/systems';
import { readText } from '../read-text';
import { findSidecar } from '../sidecars';
import { unzipFiles } from '../zip';
import { cocoLayer } from './coco';
import { readGeoPackage } from './geopackage';
import { kmlLayers } from './kml';
import type { VectorLayer } from './layer';
import type { SceneNames } from './scene-names';
import { shapefileLayer } from './shapefile';

export const VECTOR_FILE: RegExp = /\.(geojson|json|shp|zip|gpkg|km[lz])$/i;
const MAX_BYTES = 256 * 2 ** 20;

/** The `crs` member that GeoJSON had before RFC 7946, which GIS programs still write. */
function systemNamed(name: string): CoordinateSystem | null {
  if (/CRS:?84$/i.test(name)) return WGS84;
  const epsg = /(?:^|EPSG.*\D)(\d+)$/i.exec(name)?.[1];
  if (epsg && !name.includes('+')) return { epsg: Number(epsg) };
  return name ? systemOfWkt(name) : null;
}

function jsonLayer(text: string, scene: SceneNames): VectorLayer {
  const json = JSON.parse(text);
  if (json.annotations) return cocoLayer(json, scene);
  if (typeof json.type !== 'string') throw new Error('expected GeoJSON or COCO');
  const features: Feature[] = json.features ?? [
    json.type === 'Feature' ? json : { geometry: json, properties: {} },
  ];
  const system = systemNamed(String(json.crs?.properties?.name ?? json.crs?.properties?.code ?? ''));
  return {
    name: '',
    features: features.map(({ type, geometry, properties }) => ({ type, geometry, properties })),
    system,
  };
}

/** The files of a ZIP that have these endings, by their names in lower case. */
async function unzipped(path: string, endings: RegExp): Promise<Map<string, Uint8Array>> {
  let total = 0;
  const files = await unzipFiles(await readFile(path), (name, size) => {
    if (!endings.test(name) || /(^|\/)\./.test(name)) return false;
    total += size;
    if (total > MAX_BYTES) throw new Error('it unpacks to more than 256 MB');
    return true;
  });
  return new Map(Object.entries(files).map(([name, bytes]) => [name.toLowerCase(), bytes]));
}

async function zippedShapefiles(path: string): Promise<VectorLayer[]> {
  const files = await unzipped(path, /\.(shp|shx|dbf|prj|cpg)$/i);
  const stems = [...files.keys()].filter((name) => name.endsWith('.shp')).map((name) => name.slice(0, -4));
  if (stems.length === 0) throw new Error('it holds no Shapefile');
  return Promise.all(stems.map((stem) => shapefileLayer(stem, async (ending) => files.get(stem + ending))));
}

async function zippedKml(path: string): Promise<VectorLayer[]> {
  const texts = [...(await unzipped(path, /\.kml$/i)).values()].map((bytes) =>
    new TextDecoder('utf-8', { fatal: true }).decode(bytes),
  );
  // GDAL writes a first document of links, and one more for each layer.
  const holding = texts.length > 1 ? texts.filter((text) => text.includes('Placemark')) : texts;
  if (holding.length === 0) throw new Error('it holds no KML');
  return holding.flatMap(kmlLayers);
}

async function layersOf(path: string, scene: SceneNames): Promise<VectorLayer[]> {
  const { name, ext } = parse(path);
  switch (ext.toLowerCase()) {
    case '.gpkg':
      return readGeoPackage(path);
    case '.zip':
      return zippedShapefiles(path);
    case '.kmz':
      return zippedKml(path);
    case '.kml':
      return kmlLayers(await readText(path));
    case '.shp':
      return [
        await shapefileLayer(name, async (ending) => {
          const found = ending === '.shp' ? path : findSidecar(path, ending);
          return found ? readFile(found) : undefined;
        }),
      ];
    default:
      return [jsonLayer(await readText(path), scene)];
  }
}

/** GeoJSON, COCO, KML, KMZ, a Shapefile, zipped or not, or a GeoPackage. Every layer has a name of its own. */
export async function readVector(path: string, scene: SceneNames): Promise<VectorLayer[]> {
  if ((await stat(path)).size > MAX_BYTES)
    throw new InputError(`${path}: a file of outlines may hold 256 MB.`);
  try {
    const layers = await layersOf(path, scene);
    const names = layers.map(({ name }) => name || parse(path).name);
    return layers.map((layer, at) => ({
      ...layer,
      name: names.indexOf(names[at]) === at ? names[at] : `${names[at]} ${at + 1}`,
    }));
  } catch (error) {
    if (userMessage(error) !== null) throw error;
    throw new InputError(`${path}: the outlines cannot be read (${messageOf(error).replace(/\s+/g, ' ')}).`);
  }
}
