import { InputError } from './input-error';

export interface NumberLimits {
  min?: number;
  /** In place of `min`, where the limit itself is not allowed. */
  above?: number;
  max?: number;
  isWhole?: boolean;
}

/** 1,700 is 1.7 to some and 1700 to others. */
const EITHER_WAY = /^-?[1-9]\d{0,2},\d{3}$/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function inWords({ min, above, max, isWhole }: NumberLimits): string {
  const low = above !== undefined ? ` above ${above}` : min === undefined ? '' : ` from ${min}`;
  const high = max === undefined ? '' : `${min === undefined ? ' up' : ''} to ${max}`;
  return `a ${isWhole ? 'whole ' : ''}number${low}${high || (min === undefined ? '' : ' up')}`;
}

/** A number as someone typed it, with a point or a comma. Anything else is refused, with what was expected. */
export function readTypedNumber(typed: string, limits: NumberLimits = {}): number {
  const text = typed.trim().replace('\u2212', '-');
  if (EITHER_WAY.test(text))
    throw new InputError(`Write ${text.replace(',', '')} or ${text.replace(',', '.')}, whichever you mean.`);
  const pointed = text.replace(',', '.');
  const value = NUMBER.test(pointed) ? Number(pointed) : Number.NaN;
  const { min = -Number.MAX_VALUE, above = -Infinity, max = Number.MAX_VALUE, isWhole } = limits;
  if (!(value >= min && value > above && value <= max) || (isWhole && !Number.isInteger(value)))
    throw new InputError(`Expected ${inWords(limits)}.`);
  return value;
}

/** One or more numbers, or any of `words`. Semicolons and spaces part them, and so does a comma before a space. */
export function readTypedList(typed: string, words: string[] = []): (number | string)[] {
  const items = typed
    .toLowerCase()
    .split(/,(?:\s|$)|[\s;]/)
    .filter(Boolean);
  if (!items.length) throw new InputError('Expected at least one value.');
  return items.map((item) => (words.includes(item) ? item : readTypedNumber(item)));
}

/** The side of a window that has a middle pixel. */
export function readOddNumber(typed: string, max: number): number {
  const side = readTypedNumber(typed, { min: 1, max, isWhole: true });
  if (side % 2 === 0) throw new InputError(`Expected an odd number, such as ${side - 1}.`);
  return side;
}
