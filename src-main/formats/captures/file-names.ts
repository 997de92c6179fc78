import { parse } from 'node:path';
import { recogniseBand } from '#main/shared/band-names';
import type { RasterInfo } from '#main/shared/raster';

/** What a file's name says: `grass_0_nir.png` is band `nir` of capture `grass_0`. */
export interface NamedFile {
  path: string;
  /** The name without its extension and the part that `role` came from. */
  capture: string;
  /** A band's name, `label` for a mask, or null where the name does not say. */
  role: string | null;
  /** The band that a camera's tags give a file with no role. */
  tagged?: string;
}

/** The files of one scene. */
export interface FileGroup {
  /** Empty where the folder itself is the scene. */
  capture: string;
  bands: NamedFile[];
  /** Pictures of the same shot from other lenses, which do not fit the bands. */
  beside: string[];
  mask: string | null;
}

const MASK = /^(labels?|masks?|targets|truth)$/i;
/** The longest spelling is "long wave infra red". */
const MAX_WORDS = 4;

function roleOf(words: string): string | null {
  return MASK.test(words) ? 'label' : recogniseBand(words);
}

export function nameFile(path: string): NamedFile {
  // Words and separators alternate. The longest spelling wins, so "red edge" is never "red".
  const parts = parse(path).name.split(/([\s_.-]+)/);
  const lengths = Array.from({ length: MAX_WORDS }, (_, index) => 2 * (MAX_WORDS - index) - 1);
  for (const length of lengths) {
    const role = roleOf(parts.slice(-length).join(''));
    if (role) return { path, role, capture: parts.slice(0, -length - 1).join('') };
  }
  for (const length of lengths) {
    const role = roleOf(parts.slice(0, length).join(''));
    if (role) return { path, role, capture: parts.slice(length + 1).join('') };
  }
  return { path, role: null, capture: parts.join('') };
}

/** The band that a camera's tags give a file. */
export function taggedBand(info: RasterInfo | null | undefined): string | undefined {
  const name = info?.camera && info.bands[0].name;
  return name ? (recogniseBand(name) ?? name) : undefined;
}
