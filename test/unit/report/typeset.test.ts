import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Typesetter } from '#main/report/document/typeset';

const typesetter = new Typesetter();
const linesOf = (text, width = 1000) => typesetter.lines(text, width, false, (run) => [...run].length);
const shown = (text) => linesOf(text)[0].runs.map((run) => run.text);

it('puts right-to-left words in their order, with numbers and Latin the right way round', () => {
  expect(shown('שלום עולם 45 AB')).toEqual(['AB 45 ', 'עולם', ' ', 'שלום']);
  expect(shown('Site שלום עולם.')).toEqual(['Site ', 'עולם', ' ', 'שלום', '.']);
});

it('mirrors brackets from right to left', () => {
  // The shaper reverses each Hebrew run, so these come out as they are typed.
  expect(shown('(שלום)')).toEqual([')שלום(']);
});

it('loses no letter, and leaves no line too wide', () =>
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...'ab é-/Ж  '), maxLength: 80 }),
      fc.integer({ min: 3, max: 30 }),
      (text, width) => {
        const lines = linesOf(text, width);
        expect(
          lines
            .flatMap(({ runs }) => runs.map((run) => run.text))
            .join('')
            .replaceAll(' ', ''),
        ).toBe(text.replaceAll(' ', ''));
        expect(Math.max(...lines.map((line) => line.width))).toBeLessThanOrEqual(width);
      },
    ),
  ));
