import { readFile, stat } from 'node:fs/promises';
import type { Feature } from 'geojson';
import { requireNow } from '#main/require-now';
import { InputError, userMessage } from '#main/shared/input-error';
import { type CoordinateSystem, systemOfWkt } from '../georeferencing/systems';
import { readText } from '../read-text';
import { findSidecar } from '../sidecars';
import { unzipFiles } from '../zip';
import { cocoFeatures } from './coco';
import { readGeoPackage } from './geopackage';
import { inIndexOrder, isDeleted } from './shapefile-records';

export interface VectorLayer {
  features: Feature[];
  /** Null where the file does not say. */
  system: CoordinateSystem | 'pixels' | null;
}

export const VECTOR_FILE: RegExp = /\.(geojson|json|shp|zip|gpkg)$/i;
const MAX_BYTES = 256 * 2 ** 20;

function jsonLayer(text: string, sceneName: string): VectorLayer {
  const json = JSON.parse(text);
  if (json.annotations) return { features: cocoFeatures(json, sceneName), system: 'pixels' };
  if (typeof json.type !== 'string') throw new Error('expected GeoJSON or COCO');
  const features: Feature[] = json.features ?? [
    json.type === 'Feature' ? json : { geometry: json, properties: {} },
  ];
  if (features.some((feature) => feature.properties?.coordinates === 'pixels'))
    return { features, system: 'pixels' };
  const name = String(json.crs?.properties?.name ?? json.crs?.properties?.code ?? '');
  const epsg = /CRS:?84$/i.test(name) ? 4326 : Number(/\d+$/.exec(name)?.[0]);
  return { features, system: epsg ? { epsg } : null };
}

async function shapefileLayer(
  part: (ending: string) => Promise<Uint8Array | undefined>,
): Promise<VectorLayer> {
  const [shp = new Uint8Array(), shx, dbf, prj, cpg] = await Promise.all(
    ['.shp', '.shx', '.dbf', '.prj', '.cpg'].map(part),
  );
  const text = (bytes?: Uint8Array): string => new TextDecoder().decode(bytes).trim();
  const encoding = cpg
    ? text(cpg)
        .replace(/^(ANSI )?(125\d)$/i, 'windows-$2')
        .replace(/^8859-?/, 'iso-8859-')
        .replace('65001', 'utf-8')
    : undefined;
  const { read }: typeof import('shapefile') = requireNow('shapefile');
  const { features } = await read(
    shx ? inIndexOrder(shp, shx) : new Uint8Array(shp),
    dbf && new Uint8Array(dbf),
    { encoding },
  );
  return {
    features: features.filter((_, at) => !(dbf && isDeleted(dbf, at))),
    system: prj ? systemOfWkt(text(prj)) : null,
  };
}

async function zippedLayers(path: string): Promise<VectorLayer[]> {
  let total = 0;
  const files = await unzipFiles(await readFile(path), (name, size) => {
    if (!/\.(shp|shx|dbf|prj|cpg)$/i.test(name) || /(^|\/)\./.test(name)) return false;
    total += size;
    if (total > MAX_BYTES) throw new Error('it unpacks to more than 256 MB');
    return true;
  });
  const byName = new Map(Object.entries(files).map(([name, bytes]) => [name.toLowerCase(), bytes]));
  const stems = [...byName.keys()].filter((name) => name.endsWith('.shp')).map((name) => name.slice(0, -4));
  if (stems.length === 0) throw new Error('it holds no Shapefile');
  return Promise.all(stems.map((stem) => shapefileLayer(async (ending) => byName.get(stem + ending))));
}

/** GeoJSON, COCO polygons, a Shapefile, zipped or not, or a GeoPackage. COCO needs the scene's name. */
export async function readVector(path: string, sceneName: string): Promise<VectorLayer[]> {
  if ((await stat(path)).size > MAX_BYTES)
    throw new InputError(`${path}: a file of outlines may hold 256 MB.`);
  try {
    if (/\.gpkg$/i.test(path)) return readGeoPackage(path);
    if (/\.zip$/i.test(path)) return await zippedLayers(path);
    if (!/\.shp$/i.test(path)) return [jsonLayer(await readText(path), sceneName)];
    const part = async (ending: string): Promise<Uint8Array | undefined> => {
      const found = ending === '.shp' ? path : findSidecar(path, ending);
      return found ? readFile(found) : undefined;
    };
    return [await shapefileLayer(part)];
  } catch (error) {
    if (userMessage(error) !== null) throw error;
    const cause = (error as Error).message.replace(/\s+/g, ' ');
    throw new InputError(`${path}: the outlines cannot be read (${cause}).`);
  }
}
