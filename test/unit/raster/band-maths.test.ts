import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compileExpression } from '#main/raster/band-maths';
import { createBand } from '#main/shared/band';
import { InputError } from '#main/shared/input-error';

const BANDS = [
  createBand('red', { sampleType: 'uint16', wavelengthNm: 668 }),
  createBand('nir', { sampleType: 'uint16', wavelengthNm: 842, scale: 0.5, offset: 1 }),
  createBand('lwir', { unit: 'centikelvin' }),
  createBand('my band'),
];
const PIXEL = [30, 10, 30315, Number.NaN];

function value(expression) {
  const { inputs, combine } = compileExpression(expression, BANDS);
  return combine(inputs.map((band) => Float32Array.of(PIXEL[band])))[0];
}

it.each([
  ['(NIR - Red) / (nir + red)', -0.5],
  ['1 + 2 * 3 ^ 2 ^ 0.5 / 3 ** sqrt(2)', 3],
  ['b1 - at(850)', 20],
  ['scaled(nir)', 6],
  ['celsius(thermal)', 30],
  ['nir < red and not red = 31 or 0', 1],
  ['if(red >= 31, 1, max(2, nir, 3))', 10],
  ['red > 0 ? log10(100) : "my band"', 2],
  ['-3e-1 * nir', -3],
])('computes %s', (expression, expected) => expect(value(expression)).toBeCloseTo(expected, 4));

it.each([
  'red / (nir - 10)',
  '1 / (1 / 0)',
  'sqrt(-red)',
  'log(0)',
  '"my band" > 1',
  'min(red, "my band")',
  '"my band" ^ 0',
])('gives no data for %s', (expression) => expect(value(expression)).toBeNaN());

it.each([
  ['swir / red', 'no band swir'],
  ['(nir - red', 'unclosed ('],
  ['0,5 * nir', 'point in its decimals'],
  ['0 < nir < 1', 'and'],
  ['-nir ^ 2', 'ambiguous'],
  ['process.exit(1)', 'no function'],
  ['constructor(red)', 'no function'],
  ['celsius(red)', 'no unit of temperature'],
  ['at(1500)', 'no band at 1500 nm'],
  ['', 'one formula'],
])('refuses %j', (expression, cause) => expect(() => value(expression)).toThrow(cause));

it('gives a value or a clear error for any text', () => {
  const pieces = fc.constantFrom(
    ...'nir red 1 .5 e + - * / ^ ( ) [ ] , . ? : < = ! not and if min at " this null'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 12 }), (text) => {
      try {
        expect(Math.abs(value(text))).not.toBe(Infinity);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { numRuns: 2000 },
  );
});
