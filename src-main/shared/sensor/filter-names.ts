import { InputError } from '../input-error';
import { readTypedNumber } from '../typed-number';
import type { Filter } from './sensor';

type Passband = Pick<Filter, 'name' | 'centreNm' | 'widthNm'>;

const LENGTH = String.raw`(\d+(?:[.,]\d+)?)\s*(nm|[µμu]m)?`;
const WAVELENGTHS = new RegExp(String.raw`^${LENGTH}(?:\s*(?:[-–—]|to|\.\.)\s*${LENGTH})?$`, 'i');
/** No filter lies below this many nm, so a smaller number is in µm. */
const LEAST_NM = 100;
/** A measured band has no width, and answers to a wavelength this near, nm. */
const NEAR_NM = 5;

/** The ends of a range such as `1300 to 1500` or `1.5-1.3 µm`, lower first, or one wavelength twice. */
function wavelengthsIn(written: string): [number, number] | null {
  const [, first, , second = first] = WAVELENGTHS.exec(written.trim()) ?? [];
  if (!first) return null;
  const ends = [first, second].map((text) => {
    const value = Number(text.replace(',', '.'));
    return value < LEAST_NM ? Number((1000 * value).toFixed(6)) : value;
  });
  return [Math.min(...ends), Math.max(...ends)];
}

const reachOf = ({ widthNm }: Passband): number => Math.max(NEAR_NM, widthNm / 2);

function byName(filters: Passband[], written: string): number[] {
  return [...filters.keys()].filter((at) => filters[at].name.toLowerCase() === written.trim().toLowerCase());
}

/** The filter of a name, the one nearest to a wavelength, or all that have their centre in a range. */
export function filtersMeant(filters: Passband[], written: string): number[] {
  const named = byName(filters, written);
  const range = wavelengthsIn(written);
  if (named.length || !range) return named;
  const [from, to] = range;
  const all = [...filters.keys()];
  if (from < to) return all.filter((at) => filters[at].centreNm >= from && filters[at].centreNm <= to);
  const distance = (at: number): number => Math.abs(filters[at].centreNm - from);
  return all
    .filter((at) => distance(at) <= reachOf(filters[at]))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, 1);
}

/** The filter of a name, or all whose passband reaches into some wavelengths. */
export function filtersForbidden(filters: Passband[], written: string): number[] {
  const named = byName(filters, written);
  if (named.length) return named;
  const range = wavelengthsIn(written);
  if (!range)
    throw new InputError(
      `There is no filter called ${written} to forbid. Give a name, a wavelength, or a range such as 1350-1450.`,
    );
  const [from, to] = range;
  return [...filters.keys()].filter((at) => {
    const { centreNm, widthNm } = filters[at];
    const reach = from < to ? widthNm / 2 : reachOf(filters[at]);
    return centreNm + reach >= from && centreNm - reach <= to;
  });
}

/** Each filter with its cost, which is 1 unless `costs` says. What is said of fewer filters holds over a range. */
export function withCosts<Own extends Passband>(
  filters: Own[],
  costs: Record<string, number>,
): (Own & { cost: number })[] {
  const given = Object.entries(costs).map(([written, cost]) => {
    const meant = filtersMeant(filters, written);
    if (meant.length === 0)
      throw new InputError(`A cost is given for ${written}, but there is no such filter.`);
    return { meant, cost };
  });
  given.sort((a, b) => a.meant.length - b.meant.length);
  return filters.map((filter, at) => ({
    ...filter,
    cost: given.find(({ meant }) => meant.includes(at))?.cost ?? 1,
  }));
}

/** A list as it is typed. A comma between digits is a decimal mark, as in 1,3-1,5, unless a wavelength in nm follows. */
export function readFilterList(text: string): string[] {
  return text
    .split(/;|(?<!\d),|,(?!\d\d?(?![\d.]))/)
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** From text such as `1700=3, 400-700: 5`. */
export function readCosts(text: string): Record<string, number> {
  const entries = readFilterList(text).map((entry) => {
    const [, filter, cost] = /^(.+?)\s*[=:]\s*(.+)$/.exec(entry) ?? [];
    if (!filter) throw new InputError(`Expected a filter and its cost, as in 1700=3, got ${entry}.`);
    return [filter, readTypedNumber(cost, { min: 0, max: 1e12 })];
  });
  return Object.fromEntries(entries);
}
