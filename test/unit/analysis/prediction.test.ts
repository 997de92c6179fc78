import { expect, test } from 'vitest';
import { judge } from '#main/analysis/prediction/accuracy';
import { seededRandom } from '#main/shared/random';

test('a cell counts the first predicted bands that are all among the best', () => {
  const { accuracy, delivered } = judge(
    [
      [3, 2, 1],
      [2, 3, 1],
    ],
    [
      [4, 2, 1],
      [4, 2, 1],
    ],
    [0, 1],
    seededRandom(1),
  );
  expect(accuracy).toEqual([
    [0.5, 1],
    [null, 1],
  ]);
  expect(delivered).toBe(0.75);
});
