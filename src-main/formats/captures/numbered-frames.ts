import { groupBy } from '#main/shared/group-by';
import type { NamedFile } from './file-names';

const BAND_WORD = /(?<![a-z])(b|band|ch|channel)[\s_.-]*$/i;
const FRAME_WORD = /(?<![a-z])(flir|dji|dscf?|irx?|frame|thermal|snapshot)[\s_.-]*$/i;
/** No camera with a file for each lens has more lenses than this. */
const MOST_LENSES = 12;
const WAVELENGTHS_NM = [350, 15_000];

/** Whether the numbers that follow some words count pictures, where they might count bands or give wavelengths. */
function countsFrames(before: string, numbers: string[]): boolean {
  if (BAND_WORD.test(before)) return false;
  if (FRAME_WORD.test(before) || numbers.some((number) => /^0\d\d/.test(number))) return true;
  const values = [...new Set(numbers.map(Number))].sort((a, b) => a - b);
  const [shortest, longest] = WAVELENGTHS_NM;
  const areWavelengths = values.every(
    (nm, at) => nm >= shortest && nm <= longest && nm - 1 !== values[at - 1],
  );
  return !areWavelengths && (values.length > MOST_LENSES || values[0] >= 100);
}

/** For each file whose name has a counter of frames, as FLIR0001 has, its name as far as that counter. */
export function frameNames(files: NamedFile[]): Map<NamedFile, string> {
  const names = new Map<NamedFile, string>();
  for (const series of groupBy(files, ({ capture }) => capture.replace(/\d+/g, '0')).values()) {
    // Words and numbers alternate.
    const parts = series.map(({ capture }) => capture.split(/(\d+)/));
    const last = parts[0].findLastIndex((part, at) => parts.some((other) => other[at] !== part));
    const numbers = parts.map((own) => own[last]);
    if (last < 0 || !countsFrames(parts[0][last - 1], numbers)) continue;
    for (const [at, file] of series.entries()) names.set(file, parts[at].slice(0, last + 1).join(''));
  }
  return names;
}
