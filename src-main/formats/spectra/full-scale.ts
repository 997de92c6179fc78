import { InputError } from '#main/shared/input-error';
import type { RawSpectra } from './raw-spectra';

/** Full reflectance as a fraction, in percent, and as scaled integers. A bright spectrum may pass it by half. */
const FULL_SCALES = [1, 100, 10_000];
const BRIGHTEST = 1.5;
/** Values looked at in each spectrum. */
const SAMPLED = 64;
/** No two materials are this far apart in brightness with nothing between them, unless their units differ. */
const GAP = 20;

/** A spectrum's bright level, which a few noisy channels do not move. */
function levelOf(row: ArrayLike<number>): number {
  const step = Math.ceil(row.length / SAMPLED);
  const sorted = Float64Array.from({ length: Math.ceil(row.length / step) }, (_, at) => row[at * step])
    .filter((value) => Math.abs(value) < 1e20)
    .sort();
  return sorted[Math.floor(0.75 * sorted.length)] ?? 0;
}

const scaleFor = (level: number): number => FULL_SCALES.find((full) => level <= BRIGHTEST * full) ?? level;

/** Where the levels part into two scales, as a position among them; -1 where they are on one. */
function firstOnLargerScale(sorted: number[]): number {
  const gap = sorted.findIndex(
    (level, at) => at > 0 && level > GAP * sorted[at - 1] && scaleFor(level) > scaleFor(sorted[at - 1]),
  );
  if (gap >= 0) return gap;
  // Few libraries are mostly darker than 1.5 %. More likely, the rows that would put it on a larger scale are sums.
  const usual = scaleFor(sorted[(sorted.length - 1) >> 1]);
  const first = sorted.findIndex((level) => scaleFor(level) > usual);
  return first >= 0 && first <= 0.95 * sorted.length && usual < FULL_SCALES[2] ? first : -1;
}

/** The value of full reflectance in a library. It refuses spectra on two scales, or a row of totals, by name. */
export function fullScaleOf(path: string, { rows, names, fullScale }: RawSpectra): number {
  if (fullScale) return fullScale;
  const levels = rows.map(levelOf);
  const sorted = levels.filter((level) => level > 0).sort((a, b) => a - b);
  const step = firstOnLargerScale(sorted);
  if (step < 0) return scaleFor(sorted[Math.floor(0.95 * sorted.length)] ?? 0);
  const isBrightOdd = step >= sorted.length / 2;
  const odd = [...levels.keys()].filter((at) => levels[at] > 0 && levels[at] >= sorted[step] === isBrightOdd);
  const listed = odd
    .slice(0, 3)
    .map((at) => `${names[at] ? `"${names[at]}"` : 'the one'} (spectrum ${at + 1})`);
  throw new InputError(
    `${path}: ${listed.join(', ')}${odd.length > 3 ? ` and ${odd.length - 3} more` : ''} must be on another scale, with values near ${levels[odd[0]].toPrecision(3)} where the rest are near ${sorted[sorted.length >> 1].toPrecision(3)}. Give all as fractions or all in percent, with no totals.`,
  );
}

/** A filter is dark at nearly every wavelength, so curves are scaled by their peak. */
export function curveScaleOf({ rows }: RawSpectra): number {
  const values = rows.flatMap((row) => Array.from(row).filter((value) => Math.abs(value) < 1e20));
  return scaleFor(values.reduce((peak, value) => Math.max(peak, value), 0));
}
