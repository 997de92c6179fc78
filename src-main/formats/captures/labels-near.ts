import { basename, dirname, parse } from 'node:path';
import { isRasterFile } from '../raster-file';
import { nameFile } from './file-names';
import type { Folders } from './folders';

/** MUCAD keeps its masks in `targets`, and CVAT in `SegmentationClass`. */
const MASK_FOLDER = /^(targets|labels|masks|SegmentationClass)$/i;
/** CVAT's second set of masks, coloured by instance. */
const INSTANCE_FOLDER = /^SegmentationObject$/i;
const OUTLINES_FILE = /\.(geojson|shp|gpkg|km[lz])$/i;

/** Whether a folder's pictures are labels and not imagery. */
export function isLabelFolder(folder: string): boolean {
  return MASK_FOLDER.test(basename(folder)) || INSTANCE_FOLDER.test(basename(folder));
}

/** Whether a file lies where the labels of a folder's scenes are looked for, and is named as they are. */
export function isLabelFileNear(folder: string, path: string): boolean {
  const own = dirname(path);
  if (own === folder) return nameFile(path).role === 'label';
  return MASK_FOLDER.test(basename(own)) && [folder, dirname(folder)].includes(dirname(own));
}

/** The label files in a folder, or in a folder of masks next to it, by their capture's name in lower case. */
export async function labelsNear(folder: string, folders: Folders): Promise<Map<string, string>> {
  const [above, here] = await Promise.all([
    folders.list(dirname(folder)).catch(() => null),
    folders.list(folder),
  ]);
  const maskFolders = [...(above?.folders ?? []), ...here.folders].filter((at) =>
    MASK_FOLDER.test(basename(at)),
  );
  const holdsLabels = (path: string): boolean => OUTLINES_FILE.test(path) || isRasterFile(path);
  const apart = (await Promise.all(maskFolders.map((at) => folders.list(at))))
    .flatMap(({ files }) => files)
    .filter(holdsLabels)
    .map(nameFile);
  const beside = here.files.map(nameFile).filter(({ role, path }) => role === 'label' && holdsLabels(path));
  // The later entry wins. A labelling tool names its mask after the picture that was drawn on, as in a_vis.png.
  const entries = [
    ...apart.filter(({ role, capture }) => capture && (role === 'vis' || role === 'label')),
    ...apart.map(({ path }) => ({ path, capture: parse(path).name })),
    ...beside,
  ];
  return new Map(entries.map(({ capture, path }) => [capture.toLowerCase(), path]));
}
