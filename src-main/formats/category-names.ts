import { elementsNamed, readXml, textOf } from './read-xml';
import { findSidecar } from './sidecars';

/** A class map's names by code, from the file in which GDAL and we keep them; empty where it has none. */
export async function readCategoryNames(path: string): Promise<string[]> {
  const sidecar = findSidecar(path, '.aux.xml');
  return sidecar
    ? elementsNamed(await readXml(sidecar), 'Category').map((category) => textOf(category) ?? '')
    : [];
}
