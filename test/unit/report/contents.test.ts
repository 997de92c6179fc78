import { expect, it } from 'vitest';
import { assetNumbers } from '#main/report/camouflage/contents';

it('lists assets by their numbers, and counts every one that it leaves out', () => {
  expect(assetNumbers([2])).toBe('Asset 3');
  expect(assetNumbers([0, 1, 4, 5, 6])).toBe('Assets 1, 2 and 5 to 7');
  expect(assetNumbers([0, 2, 4, 6, 8, 10, 12, 13, 14, 15, 20])).toBe('Assets 1, 3, 5, 7, 9, 11 and 5 more');
});
