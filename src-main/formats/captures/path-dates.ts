const YEAR = '((?:19|20)\\d\\d)';
const YEAR_OR_SHORT = '((?:19|20)?\\d\\d)';
const GAP = '[-_./ ,]';
const TIME = '(?:[-_T ]?([01]\\d|2[0-3])[-_.:h]?([0-5]\\d)(?:[-_.:]?[0-5]\\d)?)?';
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt', 'pl', 'sv', 'uk'];

const spelt = (pattern: string): RegExp => new RegExp(`(?<!\\d)${pattern}(?!\\d)`, 'giu');
/** Lone digits between underscores or spaces, as in tile_2000_1_2, are numbers and no date. */
const YEAR_FIRST = spelt(
  `${YEAR}(?:(?![_ ]\\d\\D|[_ ]\\d\\d[_ ]\\d(?!\\d))${GAP}(\\d\\d?)${GAP}(\\d\\d?)|(\\d\\d)(\\d\\d))${TIME}`,
);
const YEAR_LAST = spelt(`(?:(\\d\\d?)[-_. ](\\d\\d?)[-_. ]|(\\d\\d)(\\d\\d))${YEAR}`);
const SHORT_YEAR = spelt(`(?<!\\d[-.])(\\d\\d)([-.])(\\d\\d)\\2(\\d\\d)(?![-.]\\d)`);
const DAY = '(\\d\\d?)(?:st|nd|rd|th|er)?';
const NAMED_MONTH = [
  { pattern: spelt(`${YEAR}${GAP}*(\\p{L}{3,})${GAP}*(\\d\\d?)`), order: [3, 2, 1] },
  { pattern: spelt(`(?<!\\p{L})${DAY}${GAP}*(\\p{L}{3,})${GAP}*${YEAR_OR_SHORT}`), order: [1, 2, 3] },
  { pattern: spelt(`(\\p{L}{3,})${GAP}*${DAY}${GAP}+${YEAR}`), order: [2, 1, 3] },
];

/** One way to read a date. Where `order` is given, the text also allows another. */
export interface DateReading {
  date: string;
  order?: 'day first' | 'month first' | 'year first';
}

let monthNames: string[][] | undefined;

/** From 1, for a month's name or its start, as in "Jun" or "März". NaN for any other word. */
function monthOf(word: string, year: string): number {
  monthNames ??= LANGUAGES.map((language) => {
    const format = new Intl.DateTimeFormat(language, { day: 'numeric', month: 'long', timeZone: 'UTC' });
    const nameOf = (month: number): string =>
      format.formatToParts(Date.UTC(2001, month)).find(({ type }) => type === 'month')?.value ?? '';
    return Array.from({ length: 12 }, (_, month) => nameOf(month).toLowerCase());
  });
  const start = word.normalize().toLowerCase();
  // Beside a short year, "set" or "out" is far more often an English word than another language's month.
  const fits = (name: string, language: number): boolean =>
    language === 0 || year.length === 4 ? name.startsWith(start) : name === start;
  const months = monthNames.map((names, language) => names.findIndex((name) => fits(name, language)));
  return 1 + (months.find((month) => month >= 0) ?? Number.NaN);
}

function reading(
  year: string,
  month: string | number,
  day: string,
  order?: DateReading['order'],
): DateReading[] {
  const date = new Date(Date.UTC(Number(year.padStart(4, '20')), Number(month) - 1, Number(day)));
  const exists = date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day);
  // Nothing was flown in years to come, so such a number is no date.
  return exists && date.getUTCFullYear() <= new Date().getFullYear() + 1
    ? [{ date: date.toISOString().slice(0, 10), order }]
    : [];
}

/** Every way to read each date in a text. */
export function datesIn(text: string): DateReading[][] {
  const found = (pattern: RegExp, read: (parts: string[]) => DateReading[]): DateReading[][] =>
    [...text.matchAll(pattern)].map((match) => read(match));
  return [
    ...found(YEAR_FIRST, ([, year, month, day, packedMonth, packedDay, hour, minute]) =>
      reading(year, month ?? packedMonth, day ?? packedDay).map(({ date }) => ({
        date: hour ? `${date}T${hour}:${minute}` : date,
      })),
    ),
    ...found(YEAR_LAST, ([, first, second, packedFirst, packedSecond, year]) => [
      ...reading(year, second ?? packedSecond, first ?? packedFirst, 'day first'),
      ...reading(year, first ?? packedFirst, second ?? packedSecond, 'month first'),
    ]),
    ...found(SHORT_YEAR, ([, first, gap, second, third]) => [
      ...reading(third, second, first, 'day first'),
      ...reading(third, first, second, 'month first'),
      ...(gap === '-' ? reading(first, second, third, 'year first') : []),
    ]),
    ...NAMED_MONTH.flatMap(({ pattern, order: [day, month, year] }) =>
      found(pattern, (parts) => reading(parts[year], monthOf(parts[month], parts[year]), parts[day])),
    ),
  ].filter((readings) => readings.length > 0);
}

/** The readings of the date in the deepest part of a path that has one. A date may also be three folders. */
export function readPathDate(parts: string[]): DateReading[] {
  for (let at = parts.length - 1; at >= 0; at--) {
    const nested = parts.slice(Math.max(0, at - 2), at + 1).join('/');
    const [first] = datesIn(/^\d{4}\/\d\d?\/\d\d?$/.test(nested) ? nested : parts[at]);
    if (first) return first;
  }
  return [];
}

/**
 * The dates that each path may mean. One person named them all, so an order that one of them rules out, as 28.05.2026
 * does "month first", is ruled out for the rest.
 */
export function settleDates(all: DateReading[][]): string[][] {
  const written = all.filter((readings) => readings[0]?.order);
  const fitting = (['day first', 'month first', 'year first'] as const).filter((order) =>
    written.every((readings) => readings.some((one) => one.order === order)),
  );
  return all.map((readings) => {
    const left = readings.filter(({ order }) => order && fitting.includes(order));
    return [...new Set((left.length ? left : readings).map(({ date }) => date))];
  });
}
