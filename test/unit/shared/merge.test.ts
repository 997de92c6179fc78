import fc from 'fast-check';
import { expect, test } from 'vitest';
import { labelOfChange, mergeChange } from '#main/shared/merge';

const row = fc.record({ name: fc.string(), width: fc.integer() });

test('two changes from one old state are both kept, in either order', () =>
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), fc.nat(), fc.nat(), row, (from, i, j, { name, width }) => {
      const [a, b] = [i % from.length, j % from.length];
      const named = from.with(a, { ...from[a], name });
      const widened = from.with(b, { ...from[b], width });
      const both = named.with(b, { ...named[b], width });
      expect(mergeChange(from, widened, named)).toEqual(both);
      expect(mergeChange(from, named, widened)).toEqual(both);
    }),
  ));

test('an item that is added and one that is removed meanwhile both count', () => {
  expect(mergeChange(['a', 'b'], ['a', 'b', 'c'], ['b'])).toEqual(['b', 'c']);
  expect(mergeChange(['a', 'b'], ['b'], ['a', 'b', 'c'])).toEqual(['b', 'c']);
});

test('an edit follows an item that another has moved', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name, width: 1 }));
  expect(mergeChange([a, b], [a, { ...b, width: 2 }], [b, c])).toEqual([{ ...b, width: 2 }, c]);
});

test('an edit does not go to a twin of its item', () => {
  const twin = { name: 'a', width: 1 };
  const merged = mergeChange([twin, twin], [twin, { ...twin, width: 2 }], [twin, { ...twin, name: 'b' }]);
  expect(merged).toEqual([twin, { name: 'b', width: 2 }]);
});

test.each([
  [[{ nm: 560 }, { nm: 668 }], [{ nm: 560 }, { nm: 650 }], 'the table (668 to 650)'],
  [{ title: 'A', banner: '' }, { title: 'A', banner: 'Exercise' }, 'the table (none to “Exercise”)'],
  [{ indices: false }, { indices: true }, 'the table (off to on)'],
  [{ a: 1, b: 2 }, { a: 2, b: 3 }, 'the table'],
  [[1], [1, 2], 'the table'],
])('the label of a change from %j to %j is “%s”', (from, to, label) => {
  expect(labelOfChange('the table', from, to)).toBe(label);
});
