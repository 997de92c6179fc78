import { join, parse } from 'node:path';
import { InputError } from '#main/shared/input-error';
import { openRasterFile } from '../raster-file';
import type { FileGroup, NamedFile } from './file-names';

const bandOf = ({ role, tagged }: NamedFile): string | undefined => role ?? tagged;
/** A thermal drone's pictures may share a card with a multispectral camera's, and lack nothing. */
const isThermalOnly = ({ bands }: FileGroup): boolean => bands.length === 1 && bandOf(bands[0]) === 'lwir';

/** The bands that at least half of a flight's captures have, which each of them should have. */
export function usualBands(groups: FileGroup[]): string[] {
  const counts = new Map<string, number>();
  const named = groups.filter((group) => group.bands.some(bandOf) && !isThermalOnly(group));
  for (const band of named.flatMap((group) => group.bands.map(bandOf))) {
    if (band) counts.set(band, (counts.get(band) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= named.length / 2).map(([band]) => band);
}

/** Refuses a capture that lacks one of its flight's bands, or has one twice. */
export async function checkBands(group: FileGroup & { folder: string }, usual: string[]): Promise<void> {
  const { folder, capture, bands } = group;
  const roles = bands.flatMap((file) => file.role ?? []);
  const twice = bands.find(({ role }, index) => role && roles.indexOf(role) !== index);
  if (twice) throw new InputError(`${twice.path}: the capture has another file for band ${twice.role}.`);
  const held = bands.flatMap((file) => bandOf(file) ?? []);
  if (held.length === 0) return;
  const missing = usual.filter((band) => !held.includes(band));
  if (missing.length === 0 || (isThermalOnly(group) && !usual.includes('lwir'))) return;
  // A damaged file cannot say which band it is, and its damage is the true cause.
  for (const { path } of bands) await openRasterFile(path);
  const { name, ext } = parse(bands[0].path);
  const start = capture && `${capture}_`;
  const others = `though other captures of the flight have ${missing.join(', ')}.`;
  if (name.toLowerCase() !== `${start}${bands[0].role}`.toLowerCase())
    throw new InputError(`${join(folder, capture)}: a band’s file is missing, ${others}`);
  throw new InputError(
    `${missing.map((band) => join(folder, start + band + ext)).join(', ')}: missing, ${others}`,
  );
}

/** Whether only their numbers suggest that some files are the bands of one scene. */
export function areOnlyNumbered(files: NamedFile[]): boolean {
  const isOnlyNumbered = ({ role, tagged, capture }: NamedFile): boolean =>
    !role &&
    tagged === undefined &&
    /^(.*[^\d])?\d\d?$/.test(capture) &&
    !/(b|band|ch|channel)[\s_.-]*\d+$/i.test(capture);
  return files.length > 1 && files.every(isOnlyNumbered);
}

export function doubtAbout({ bands }: FileGroup, name: string): string[] {
  return areOnlyNumbered(bands)
    ? [
        `${name}: no name or tag says whether its ${bands.length} numbered files are bands or frames. They do not look like frames of one band, so they were taken as bands. Name the bands to confirm that, or put each frame in a folder of its own.`,
      ]
    : [];
}
