/** "1 capture", "2,000 captures". */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

/** At most `most` characters. The middle goes, since names that are alike mostly differ at an end. */
export function shortened(text: string, most: number): string {
  const characters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  if (characters.length <= most) return text;
  const tail = Math.floor(most / 3);
  return [...characters.slice(0, most - tail - 1), '…', ...characters.slice(-tail)].join('');
}

/** A measurement to a few significant digits; a dash where it is undefined. */
export function significant(value: number | null | undefined, digits: number = 3): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return '–';
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(1);
  return Math.abs(value) >= 10 ** digits ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

/** TVI to four decimals, so that columns of it line up. */
export function formatTvi(tvi: number | null | undefined): string {
  return tvi === null || tvi === undefined ? '–' : tvi.toFixed(4);
}

/** The local date, as ISO 8601 spells it, which Swedish happens to. */
export function today(): string {
  return new Date().toLocaleDateString('sv');
}
