import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitGround } from '#main/analysis/detection/fit-ground';
import { mergeTallies, scoreAtRank, tallyPeaks } from '#main/analysis/detection/peak-tally';
import { cueKernels } from '#main/kernels/cues';
import { expectedFalseAlarms, falseAlarmsPerHectare } from '#main/shared/detection/ground-model';
import { seededRandom } from '#main/shared/random';
import { searchSource, standingOut } from '../../support/detection';
import { syntheticSource } from '../../support/rasters';
import { meadow } from '../../support/scenes';

/** Synthetic peaks that thin out by e for each unit of score. */
function exponentialPeaks(seed, count) {
  const random = seededRandom(seed);
  return Float32Array.from({ length: count }, () => -Math.log(1 - random()))
    .sort()
    .reverse();
}

const KINDS = {
  'five bands': (bands) => bands,
  'one band': (_, seed, target) => ({ nir: meadow(seed, target).nir }),
  'a cube': (_, seed, target) =>
    Object.fromEntries(
      [0, 1, 2]
        .flatMap((step) => Object.values(meadow(3 * seed + step, target)))
        .map((band, at) => [`b${at}`, band]),
    ),
  'a field with a border of no-data': (bands) =>
    Object.fromEntries(
      Object.entries<(x, y) => number>(bands).map(([name, at]) => [
        name,
        (x, y) => (x + y < 70 ? Number.NaN : at(x, y)),
      ]),
    ),
};

it.each(Object.keys(KINDS))(
  'lists nothing on empty synthetic grass, and then only a tarpaulin: %s',
  async (kind) => {
    const tarpaulin = (x, y) => (Math.hypot(x - 90, y - 60) < 4 ? { nir: 110, red: 55 } : null);
    for (const seed of [1, 2, 3, 4]) {
      const search = async (target?) =>
        standingOut([
          await searchSource(syntheticSource(160, 130, KINDS[kind](meadow(seed, target), seed, target))),
        ]);
      expect((await search()).map(({ x, y, score }) => `${x} ${y} ${score}`)).toEqual([]);
      expect((await search(tarpaulin)).map(({ x, y }) => tarpaulin(x, y) !== null)).toEqual([true]);
    }
  },
);

it('lists only the tarpaulin on ground of one value', async () => {
  const band = (level) => (x, y) => (x >= 60 && x < 80 && y >= 90 && y < 105 ? level : 50);
  const search = await searchSource(syntheticSource(200, 200, { a: band(200), b: band(20), c: band(90) }));
  expect(standingOut([search]).map(({ pixels }) => pixels)).toEqual([300]);
});

it('recovers a known tail from many scenes, and gives no rate per hectare unless all have a scale', () => {
  const samples = [1, 2, 3, 4].map((seed) => ({
    scoredAs: 'mf',
    peaks: tallyPeaks(exponentialPeaks(seed, 10_000)),
    megapixels: 1,
    hectares: 0.5,
  }));
  const ground = fitGround(samples);
  expect(expectedFalseAlarms(ground, 8) / (40_000 * Math.exp(-8))).toBeCloseTo(1, 0.5);
  expect(falseAlarmsPerHectare(ground, 8)).toBe(expectedFalseAlarms(ground, 8) / 2);
  expect(falseAlarmsPerHectare(fitGround([...samples, { ...samples[0], hectares: null }]), 8)).toBeNull();
});

it('tallies any number of peaks in few entries, with each rank right to a tenth', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 3000 }), (seed, count) => {
      const parts = [0, 1, 2].map((part) => exponentialPeaks(seed + part, count));
      const tally = mergeTallies(parts.map(tallyPeaks));
      const score = scoreAtRank(tally, count);
      const rank = parts.flatMap((part) => [...part]).filter((other) => other >= score).length;
      expect(Math.abs(rank - count)).toBeLessThanOrEqual(0.1 * count);
      expect(tally.length).toBeLessThan(300);
    }),
  );
});

it('gives the same candidates and ground in one part as in many', async () => {
  const source = syntheticSource(
    100,
    1700,
    meadow(6, (x, y) => (Math.hypot(x - 50, y - 567) < 9 ? { nir: 70 } : null)),
  );
  const [one, many] = [await searchSource(source), await searchSource(source, {}, { parts: 3 })];
  expect([many.candidates, many.sample]).toEqual([one.candidates, one.sample]);
  // The tarpaulin lies across the edge between two blocks.
  expect(standingOut([many])).toHaveLength(1);
});

it('measures prominence as the definition of an area opening does', () => {
  fc.assert(
    fc.property(
      fc.float32Array({ minLength: 30, maxLength: 30, min: -9, max: 9, noNaN: true }),
      fc.integer({ min: 1, max: 12 }),
      (raw, area) => {
        const values = raw.map(Math.round);
        const touch = (a, b) =>
          Math.abs((a % 6) - (b % 6)) <= 1 && Math.abs(Math.floor(a / 6) - Math.floor(b / 6)) <= 1;
        function regionSize(start, level) {
          const region = new Set([start]);
          for (const from of region)
            for (const [to, value] of values.entries()) if (value >= level && touch(from, to)) region.add(to);
          return region.size;
        }
        const heights = new Float32Array(30);
        cueKernels.addProminence(values, 6, 5, area, 1, heights);
        for (const [at, value] of values.entries()) {
          let level = value;
          while (regionSize(at, level) < area) level--;
          expect(heights[at]).toBeCloseTo(value - level, 5);
        }
      },
    ),
  );
});
