import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';

/** What a raster's reader looks for beside it. The endings in w are world files. */
export const RASTER_SIDECAR = /\.(hdr|aux\.xml|ovr|msk|prj|wld|(tf|gf|g?tiff?|pg|png|jg|jpe?g)w)$/i;

/** The file beside `path` with one of these endings, after its name or in place of its extension. */
export function findSidecar(path: string, ...endings: string[]): string | undefined {
  const { dir, name } = parse(path);
  return endings
    .flatMap((ending) => [ending, ending.toUpperCase()])
    .flatMap((ending) => [path + ending, join(dir, name + ending)])
    .find((candidate) => candidate.toLowerCase() !== path.toLowerCase() && existsSync(candidate));
}
