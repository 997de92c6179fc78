import { parse } from 'node:path';
import { compareBandNames, recogniseBand } from '#main/shared/band-names';
import { applyTransform, invertTransform } from '#main/shared/geotransform';
import { groupBy } from '#main/shared/group-by';
import { inNaturalOrder } from '#main/shared/natural-order';
import type { RasterInfo } from '#main/shared/raster';
import { JPEG_FILE } from '../cameras/read-tags';
import { isKnownSystem, isSameSystem } from '../georeferencing/systems';
import { countBands, peekInfo } from '../raster-file';
import { TIFF_FILE } from '../tiff/open-tiff';
import { lookLikeFrames } from './alike-frames';
import { areOnlyNumbered } from './check-bands';
import { type FileGroup, type NamedFile, nameFile, taggedBand } from './file-names';
import { frameNames } from './numbered-frames';
import { groupNumberedLenses } from './numbered-lenses';
import { groupShots } from './shots';

/** Null for a damaged file. */
type Headers = Map<NamedFile, RasterInfo | null>;

function groupInAnyCase(files: NamedFile[], key: (file: NamedFile) => string): NamedFile[][] {
  return [...groupBy(files, (file) => key(file).toLowerCase()).values()];
}

const asUnnamed = ({ path }: NamedFile): NamedFile => ({ path, role: null, capture: parse(path).name });
const withoutNumber = (file: NamedFile): string => file.capture.replace(/[\s_.-]*(b|band)?[\s_]*\d+$/i, '');
const groupOf = (capture: string, bands: NamedFile[]): FileGroup => ({
  capture,
  bands,
  beside: [],
  mask: null,
});
const alone = (file: NamedFile): FileGroup => groupOf(file.capture, [file]);

/** The lenses of a camera, by the id that they share, or else by the name before their number. Null if there is one such. */
function groupCaptures(files: NamedFile[], headers: Headers): FileGroup[] | null {
  const idOf = (file: NamedFile): string | null | undefined => headers.get(file)?.camera?.captureId;
  const numbered = groupInAnyCase(files, withoutNumber);
  const isNumbered = numbered.length > 1 && numbered.every((group) => group.length > 1);
  const identified = files.filter(idOf);
  // A damaged file has lost its id. Its name may still place it; otherwise it stands alone, and spoils no other capture.
  const captures =
    identified.length === files.length || (!isNumbered && new Set(identified.map(idOf)).size > 1)
      ? groupInAnyCase(files, (file) => idOf(file) || file.path)
      : [];
  if (captures.length > 1) {
    const names = captures.map((bands) => withoutNumber(bands[0]));
    const areDistinct = new Set(names).size === names.length;
    return captures.map((bands, at) => groupOf(areDistinct ? names[at] : bands[0].capture, bands));
  }
  return isNumbered ? numbered.map((bands) => groupOf(withoutNumber(bands[0]), bands)) : null;
}

/** Whether both are georeferenced, and the centre of the first lies outside the second. */
function liesElsewhere(a: RasterInfo, b: RasterInfo): boolean {
  if (!a.transform || !b.transform) return false;
  if (isKnownSystem(a) && isKnownSystem(b) && !isSameSystem(a, b)) return true;
  const [x, y] = invertTransform(b.transform, applyTransform(a.transform, [a.width / 2, a.height / 2]));
  return !(x > 0 && x < b.width && y > 0 && y < b.height);
}

/** Whether files show themselves to be several pictures: they are all of one band, or of different moments or ground. */
function areSeveralPictures(files: NamedFile[], headers: Headers): boolean {
  const infos = files.flatMap((file) => headers.get(file) ?? []);
  if (infos.some((info) => liesElsewhere(info, infos[0]))) return true;
  const names = new Set(infos.map(({ bands }) => bands[0].name));
  const times = new Set(infos.flatMap(({ camera }) => camera?.capturedAt ?? []));
  const [name] = names;
  return (
    infos.length > 1 && names.size === 1 && (recogniseBand(name) !== null || times.size === infos.length)
  );
}

/** Single-band files form one scene, unless their tags or their numbers show several. */
function groupUnnamed(files: NamedFile[], headers: Headers, givenBands?: number): FileGroup[] {
  if (files.length < 2) return files.map(alone);
  const isLens = (file: NamedFile): boolean => Boolean(headers.get(file)?.camera?.captureId);
  const frames = frameNames(files.length === givenBands ? [] : files.filter((file) => !isLens(file)));
  if (frames.size > 0) {
    const framed = groupInAnyCase([...frames.keys()], (file) => frames.get(file) ?? '');
    const rest = files.filter((file) => !frames.has(file));
    return [
      ...framed.map((bands) =>
        bands.length > 1 ? groupOf(frames.get(bands[0]) ?? '', bands) : alone(bands[0]),
      ),
      ...groupUnnamed(rest, headers),
    ];
  }
  return (groupCaptures(files, headers) ?? [groupOf('', files)]).flatMap((group) =>
    areSeveralPictures(group.bands, headers) ? group.bands.map(alone) : group,
  );
}

/** Files that only their numbers have put together are a scene each, if their pixels show them to be frames. */
async function splitFrames(group: FileGroup, headers: Headers): Promise<FileGroup[]> {
  const files = group.bands.map((file) => ({ path: file.path, info: headers.get(file) }));
  const isInDoubt =
    areOnlyNumbered(group.bands) && !files.some(({ info }) => info?.camera?.captureId || taggedBand(info));
  return isInDoubt && (await lookLikeFrames(files)) ? group.bands.map(alone) : [group];
}

/** A colour picture of another size than a camera's raw bands is from another lens, and does not fit them. */
async function setColourAside(group: FileGroup): Promise<void> {
  const colour = group.bands.find(({ role }) => role === 'vis');
  const band = group.bands.find(({ role, path }) => role !== 'vis' && TIFF_FILE.test(path));
  const raw = colour && band && (await peekInfo(band.path));
  if (!raw?.camera || !colour) return;
  const picture = await peekInfo(colour.path);
  if (picture?.width === raw.width && picture.height === raw.height) return;
  group.bands = group.bands.filter((file) => file !== colour);
  group.beside.push(colour.path);
}

/** Sorts the raster files of one folder into scenes. `givenBands` is how many names the user has given for bands. */
export async function groupFiles(paths: string[], givenBands?: number): Promise<FileGroup[]> {
  const all = paths.map(nameFile);
  const masks = new Map(all.filter((f) => f.role === 'label').map((f) => [f.capture.toLowerCase(), f.path]));
  const { shots, others } = await groupShots(all.flatMap(({ role, path }) => (role === 'label' ? [] : path)));
  const files = others.map(nameFile);
  const named = groupInAnyCase(
    files.filter((file) => file.role),
    (file) => file.capture,
  );

  const groups = shots.sort((a, b) => inNaturalOrder(a.capture, b.capture));
  const loose = files.filter((file) => file.role === null);
  for (const bands of named) {
    // A lone "plot_b.png" or "ortho_rgb.tif" is a scene whose name only looks like a band's.
    if (bands.length === 1 && (await countBands(bands[0].path)) > 1) loose.push(asUnnamed(bands[0]));
    else groups.push(groupOf(bands[0].capture, bands));
  }

  const captures = await groupNumberedLenses(loose);
  const grouped = new Set(captures.flatMap(({ bands }) => bands.map(({ path }) => path)));
  groups.push(...captures);
  const headers: Headers = new Map();
  for (const file of loose.filter(({ path }) => !grouped.has(path))) {
    const info = await peekInfo(file.path);
    // A JPEG that names its one band is radiometric, and a whole picture.
    const isThermalPicture = JPEG_FILE.test(file.path) && info?.bands[0].name === 'lwir';
    if (isThermalPicture || (info && info.bands.length > 1)) groups.push(alone(file));
    else headers.set(file, info);
  }
  const singles = [...headers.keys()];
  const folderScene = groups.find((group) => group.capture === '');
  if (folderScene) folderScene.bands.push(...singles.map((file) => ({ ...file, role: file.capture })));
  else {
    for (const group of groupUnnamed(singles, headers, givenBands))
      groups.push(...(group.bands.length === givenBands ? [group] : await splitFrames(group, headers)));
  }

  for (const group of groups) {
    await setColourAside(group);
    for (const file of group.bands) file.tagged ??= taggedBand(headers.get(file));
    group.bands.sort((a, b) => compareBandNames(a.role ?? a.capture, b.role ?? b.capture));
    group.mask =
      masks.get(group.capture.toLowerCase()) ?? (groups.length === 1 ? (masks.get('') ?? null) : null);
  }
  return groups;
}
