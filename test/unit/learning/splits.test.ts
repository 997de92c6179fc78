import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binFeatures } from '#main/learning/binning';
import { expandGrid, gridSearch } from '#main/learning/grid-search';
import { fitNormalisation, normalise } from '#main/learning/normalisation';
import { folds, holdOut } from '#main/learning/splits';
import { seededRandom } from '#main/shared/random';

test('folds test each row once, and no split divides a group', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9), { minLength: 1, maxLength: 60 }), fc.nat(), (groups, seed) => {
      const splits = folds(groups.length, 5, seededRandom(seed), { groups });
      expect(splits).toHaveLength(Math.min(5, new Set(groups).size));
      expect(splits.flatMap((split) => [...split.test]).sort((a, b) => a - b)).toEqual([...groups.keys()]);
      for (const split of [...splits, holdOut(groups.length, 0.2, seededRandom(seed), { groups })]) {
        const trained = new Set([...split.train].map((row) => groups[row]));
        expect(split.test.some((row) => trained.has(groups[row]))).toBe(false);
        expect(split.train.length + split.test.length).toBe(groups.length);
      }
    }),
  );
});

test('a stratified split has a rare class on both sides', () => {
  const strata = Array.from({ length: 102 }, (_, row) => (row < 2 ? 'rare' : 'common'));
  const split = holdOut(102, 0.2, seededRandom(1), { strata });
  expect(split.test.filter((row) => row < 2)).toHaveLength(1);
  expect(split.test).toHaveLength(21);
});

test('normalisation uses the training samples alone, and a constant feature becomes 0', () => {
  const fitted = fitNormalisation([Float32Array.of(1, 3), Float32Array.of(0.1, 0.1)]);
  expect(normalise([Float32Array.of(5), Float32Array.of(7)], fitted)).toEqual([
    Float32Array.of(3),
    Float32Array.of(0),
  ]);
});

test('a value lies within the edges of its bin', () => {
  fc.assert(
    fc.property(
      fc.float32Array({ minLength: 1, noNaN: true, noDefaultInfinity: true, size: 'large' }),
      fc.integer({ min: 2, max: 256 }),
      (plane, count) => {
        const { bins, edges } = binFeatures([plane], count);
        expect(
          bins.every((bin, i) => bin < count && plane[i] <= edges[bin] && !(plane[i] <= edges[bin - 1])),
        ).toBe(true);
      },
    ),
  );
});

test('grid search finds the least loss', () => {
  const candidates = expandGrid({ a: [1, 2, 3], b: [10, 20] });
  const search = gridSearch(candidates, folds(10, 5, seededRandom(1)), () =>
    candidates.map(({ a, b }) => (a - 2) ** 2 + 1 / b),
  );
  expect(search.best).toEqual({ a: 2, b: 20 });
});
