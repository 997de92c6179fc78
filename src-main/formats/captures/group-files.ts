import { parse } from 'node:path';
import { compareBandNames } from '#main/shared/band-names';
import { groupBy } from '#main/shared/group-by';
import { countBands, peekInfo } from '../raster-file';
import { type NamedFile, nameFile } from './file-names';

/** The files of one scene. */
export interface FileGroup {
  /** Empty where the folder itself is the scene. */
  capture: string;
  bands: NamedFile[];
  mask: string | null;
}

function groupInAnyCase(files: NamedFile[], key: (file: NamedFile) => string): NamedFile[][] {
  return [...groupBy(files, (file) => key(file).toLowerCase()).values()];
}

const asUnnamed = ({ path }: NamedFile): NamedFile => ({ path, role: null, capture: parse(path).name });
const withoutNumber = (file: NamedFile): string => file.capture.replace(/[\s_.-]*(b|band)?[\s_]*\d+$/i, '');

/** Single-band files form one scene, unless their metadata or numbering shows several captures. */
async function groupUnnamed(files: NamedFile[]): Promise<FileGroup[]> {
  const ids = new Map<NamedFile, string | null | undefined>();
  for (const file of files) ids.set(file, (await peekInfo(file.path))?.camera?.captureId);
  const numbered = groupInAnyCase(files, withoutNumber);
  const isNumbered = numbered.length > 1 && numbered.every((group) => group.length > 1);
  const identified = files.filter((file) => ids.get(file));
  // A damaged file has lost its id. Its name may still place it; otherwise it stands alone, and spoils no other capture.
  const captures =
    identified.length === files.length ||
    (!isNumbered && new Set(identified.map((file) => ids.get(file))).size > 1)
      ? groupInAnyCase(files, (file) => ids.get(file) || file.path)
      : [];
  if (captures.length > 1) {
    const names = captures.map((bands) => withoutNumber(bands[0]));
    const areDistinct = new Set(names).size === names.length;
    return captures.map((bands, at) => ({
      capture: areDistinct ? names[at] : bands[0].capture,
      bands,
      mask: null,
    }));
  }
  if (isNumbered) return numbered.map((bands) => ({ capture: withoutNumber(bands[0]), bands, mask: null }));
  return files.length
    ? [{ capture: files.length > 1 ? '' : files[0].capture, bands: files, mask: null }]
    : [];
}

/** Sorts the raster files of one folder into scenes. */
export async function groupFiles(paths: string[]): Promise<FileGroup[]> {
  const files = paths.map(nameFile);
  const masks = new Map(
    files.filter((f) => f.role === 'label').map((f) => [f.capture.toLowerCase(), f.path]),
  );
  const named = groupInAnyCase(
    files.filter((file) => file.role && file.role !== 'label'),
    (file) => file.capture,
  );

  const groups: FileGroup[] = [];
  const loose = files.filter((file) => file.role === null);
  for (const bands of named) {
    // A lone "plot_b.png" or "ortho_rgb.tif" is a scene whose name only looks like a band's.
    if (bands.length === 1 && (await countBands(bands[0].path)) > 1) loose.push(asUnnamed(bands[0]));
    else groups.push({ capture: bands[0].capture, bands, mask: null });
  }

  const singles: NamedFile[] = [];
  for (const file of loose) {
    if ((await countBands(file.path)) === 1) singles.push(file);
    else groups.push({ capture: file.capture, bands: [file], mask: null });
  }
  const folderScene = groups.find((group) => group.capture === '');
  if (folderScene) folderScene.bands.push(...singles.map((file) => ({ ...file, role: file.capture })));
  else groups.push(...(await groupUnnamed(singles)));

  for (const group of groups) {
    group.bands.sort((a, b) => compareBandNames(a.role ?? a.capture, b.role ?? b.capture));
    group.mask =
      masks.get(group.capture.toLowerCase()) ?? (groups.length === 1 ? (masks.get('') ?? null) : null);
  }
  return groups;
}
