import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filtersForbidden, readCosts, readFilterList, withCosts } from '#main/shared/sensor/filter-names';
import { readTypedList, readTypedNumber } from '#main/shared/typed-number';

test('a number is read with a point or a comma, or refused, and never taken for another', () =>
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      const withComma = String(value).replace('.', ',');
      expect(readTypedNumber(` ${value} `)).toBe(value + 0);
      if (/^-?[1-9]\d{0,2},\d{3}$/.test(withComma))
        expect(() => readTypedNumber(withComma)).toThrow('whichever');
      else expect(readTypedNumber(withComma)).toBe(value + 0);
    }),
  ));

test.each([
  ['', {}, 'Expected a number.'],
  ['12 px', { min: 1 }, 'Expected a number from 1 up.'],
  ['2.5', { min: 1, max: 64, isWhole: true }, 'Expected a whole number from 1 to 64.'],
  ['0', { above: 0, max: 1 }, 'Expected a number above 0 up to 1.'],
  ['1e999', {}, 'Expected a number.'],
  ['1,700', {}, 'Write 1700 or 1.700'],
])('%j is refused', (text, limits, cause) => expect(() => readTypedNumber(text, limits)).toThrow(cause));

const FILTERS = [400, 553, 700, 1292, 1318, 1496, 1522].map((centreNm) => ({
  name: `${centreNm} nm`,
  centreNm,
  widthNm: 30,
}));

test.each(['1300-1500', '1300 to 1500', '1500-1300', '1.3-1.5', '1,3–1,5 µm', '1300 nm .. 1500 nm'])(
  'forbidding %s takes every passband that reaches into it',
  (text) => expect(readFilterList(text).flatMap((one) => filtersForbidden(FILTERS, one))).toEqual([3, 4, 5]),
);

test('a cost reaches the nearest filter or a whole range, and the narrower holds', () => {
  const costs = readCosts('550=10, 400-700=5;1318:3,1522=0,5');
  expect(withCosts(FILTERS, costs).map(({ cost }) => cost)).toEqual([5, 10, 5, 1, 3, 1, 0.5]);
  expect(() => withCosts(FILTERS, { 900: 2 })).toThrow('there is no such filter');
  expect(() => readCosts('550')).toThrow('as in 1700=3');
  expect(() => filtersForbidden(FILTERS, 'water')).toThrow('no filter called water');
});

test('a list of values is read with any separator, and one bad value refuses it', () => {
  for (const text of ['0.5; 2; SQRT', '0,5 2 sqrt', ' 0.5, 2, sqrt,'])
    expect(readTypedList(text, ['sqrt'])).toEqual([0.5, 2, 'sqrt']);
  for (const text of ['1 sqrt', '1,2,3']) expect(() => readTypedList(text)).toThrow('Expected a number');
  expect(() => readTypedList(' ; ')).toThrow('at least one');
});
