import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bandSets, rankBandSets, separationsOf } from '#main/analysis/prediction/search-bands';
import { seededRandom } from '#main/shared/random';
import { planeOf, rectangle, syntheticSource } from '../../support/rasters';

const SIDE = 128;

/** Three bands that repeat each other show the net best. Only `heat` shows the person, and only `edge` the hedge. */
async function ranked(seed, gain = 1) {
  const random = seededRandom(seed);
  const noise = () => planeOf(SIDE, SIDE, () => random());
  const [shared, a, b, c, heat, edge] = Array.from({ length: 6 }, noise);
  const inside = (left, x, y) => Number(x >= left && x < left + 6 && y >= 60 && y < 66);
  const alike = (own) => (x, y) => shared[y * SIDE + x] + 0.05 * own[y * SIDE + x] + 4 * inside(30, x, y);
  const bands = {
    a: alike(a),
    b: alike(b),
    c: alike(c),
    heat: (x, y) => gain * (heat[y * SIDE + x] + 1.5 * inside(60, x, y)),
    edge: (x, y) => edge[y * SIDE + x] + 1.5 * inside(90, x, y),
  };
  const targets = [30, 60, 90].map((left) => ({ className: 'target', outline: rectangle(left, 60, 6, 6) }));
  const source = syntheticSource(SIDE, SIDE, bands);
  const separations = await Promise.all(
    targets.map((one) => separationsOf(source, [0, 1, 2, 3, 4], one, targets)),
  );
  return rankBandSets(Object.keys(bands), separations);
}

test('bands that complement each other are chosen over the three strongest, whatever their units', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom(0.001, 1, 5000), async (seed, gain) => {
      expect((await ranked(seed, gain))[0]).toEqual([expect.stringMatching(/^[abc]$/), 'heat', 'edge']);
    }),
    { numRuns: 10 },
  ));

test('six bands make twenty sets, and two make one', () => {
  expect(new Set(bandSets(6).map(String)).size).toBe(20);
  expect(bandSets(2)).toEqual([[0, 1]]);
});
