import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { measureVisibility } from '#main/analysis/visibility/measure-visibility';
import { rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import { tviMap } from '#main/analysis/visibility/tvi-map';
import { INSTRUCTION_SETS, selectInstructionSet } from '#main/kernels/addon';
import { withIndices } from '#main/raster/indices';
import { seededRandom } from '#main/shared/random';
import { DEFAULT_VISIBILITY } from '#main/shared/visibility/visibility';
import { wholeWindow } from '#main/shared/window';
import { rectangle, syntheticSource } from '../../support/rasters';

const inside = (x, y) => x >= 20 && x < 30 && y >= 20 && y < 30;
const target = { className: 'net', outline: rectangle(20, 20, 10, 10) };
const measure = async (source, targets = [target], settings = DEFAULT_VISIBILITY) =>
  measureVisibility(source, targets, await rankedBandRanges(source, settings));

function spread(values) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return [mean, Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length)];
}

function plainTvi(targetValues, backgroundValues) {
  const [meanT, sigmaT] = spread(targetValues);
  const [meanB, sigmaB] = spread(backgroundValues);
  return (meanT - meanB) ** 2 * (1 - 2 * sigmaT) ** 2 * (1 - 2 * sigmaB) ** 2;
}

function noisyScene(seed, width, height) {
  const random = seededRandom(seed);
  const noise = () => (random() < 0.05 ? Number.NaN : Math.floor(random() * 120));
  return syntheticSource(width, height, { a: noise, b: noise });
}
const BYTES = { a: [0, 255], b: [0, 255] };

describe.each(INSTRUCTION_SETS)('under %s', (set) => {
  beforeAll(() => selectInstructionSet(set));
  afterAll(() => selectInstructionSet(INSTRUCTION_SETS.at(-1)));

  it("gives the four cases of the paper's Figure 4", async () => {
    const source = syntheticSource(
      60,
      60,
      {
        ideal: (x, y) => (inside(x, y) ? 255 : 0),
        flat: (x, y) => (inside(x, y) ? 153 : 102),
        speckled: (x, y) => (x % 5 < (inside(x, y) ? 3 : 2) ? 255 : 0),
        hidden: () => 128,
      },
      { sampleType: 'uint8' },
    );
    const { tvi } = await measure(source);
    expect(tvi).toEqual({
      ideal: 1,
      flat: expect.closeTo(0.04, 12),
      speckled: expect.closeTo(0, 7),
      hidden: 0,
    });
  });

  it('maps the TVI of each window against its ring, clipped at the edges', () =>
    fc.assert(
      fc.asyncProperty(
        fc.nat(),
        fc.integer({ min: 0, max: 4 }),
        fc.nat(36),
        fc.nat(22),
        async (seed, radius, x, y) => {
          const source = noisyScene(seed, 37, 23);
          const [plane] = await source.read(wholeWindow(source.info), 0, [0]);
          const reach = (i) => Math.max(Math.abs((i % 37) - x), Math.abs(Math.floor(i / 37) - y));
          const within = (from, to) =>
            [...plane]
              .filter((v, i) => !Number.isNaN(v) && reach(i) >= from && reach(i) <= to)
              .map((v) => v / 255);
          const [[mapped]] = await tviMap(source, BYTES, 2 * radius + 1).read(
            { x, y, width: 1, height: 1 },
            0,
            [0],
          );
          if (Number.isNaN(plane[y * 37 + x])) expect(mapped).toBeNaN();
          else expect(mapped).toBeCloseTo(plainTvi(within(0, radius), within(radius + 1, 3 * radius + 1)), 6);
        },
      ),
    ));
});

it('maps the same bits under every instruction set and in any tile', async () => {
  const map = tviMap(noisyScene(3, 90, 70), BYTES, 7);
  const whole = await map.read(wholeWindow(map.info), 0, [0, 1, 2, 3]);
  for (const set of INSTRUCTION_SETS) {
    selectInstructionSet(set);
    const row = await map.read({ x: 31, y: 40, width: 50, height: 1 }, 0, [0, 1, 2, 3]);
    expect(row).toEqual(whole.map((plane) => plane.slice(40 * 90 + 31, 40 * 90 + 81)));
  }
  const [a, b, best] = whole;
  expect([...best].filter((band, i) => a[i] + b[i] >= 0 && band !== Number(b[i] > a[i]))).toEqual([]);
});

it('takes local TVI against the ring, leaving out other targets and the 2 px next to this one', async () => {
  const distance = (x, y) => Math.hypot(Math.max(20 - x, 0, x - 29), Math.max(20 - y, 0, y - 29));
  const inOther = (x, y) => x >= 34 && x < 38 && y >= 20 && y < 30;
  const value = (x, y) =>
    inside(x, y) ? 204 : distance(x, y) <= 2 || distance(x, y) > 12 || inOther(x, y) ? 255 : 51;
  const source = syntheticSource(60, 60, { nir: value }, { sampleType: 'uint8' });
  const { targets } = await measure(source, [
    target,
    { className: 'car', outline: rectangle(34, 20, 4, 10) },
  ]);
  expect(targets[0].localTvi.nir).toBeCloseTo(0.36, 12);
});

it('judges a target in a large scene against the 512 px around it', async () => {
  const value = (x, y) =>
    Math.abs(x - 699.5) < 5 && Math.abs(y - 299.5) < 5
      ? 255
      : x >= 444 && x < 956 && y >= 44 && y < 556
        ? 0
        : 200;
  const source = syntheticSource(1100, 600, { nir: value }, { sampleType: 'uint8' });
  expect((await measure(source, [{ className: 'net', outline: rectangle(695, 295, 10, 10) }])).tvi.nir).toBe(
    1,
  );
});

it('keeps thermal contrast in any unit, and states the range', async () => {
  const celsius = (x, y) => (inside(x, y) ? 30 : 20 + ((x + y) % 3));
  const bands = {
    celsius,
    centikelvin: (x, y) => 100 * celsius(x, y) + 27315,
    tiny: (x, y) => 1e-7 * celsius(x, y),
  };
  const { tvi, ranges } = await measure(syntheticSource(60, 60, bands));
  expect(ranges.centikelvin).toEqual([29315, 30315]);
  expect(tvi).toEqual({
    celsius: expect.closeTo(0.567, 3),
    centikelvin: expect.closeTo(tvi.celsius, 9),
    tiny: expect.closeTo(tvi.celsius, 6),
  });
});

it('ranks indices only on request, with a zero denominator as no data', async () => {
  const source = withIndices(
    syntheticSource(60, 60, { red: (x, y) => (inside(x, y) ? 90 : x && 10), nir: (x) => x && 90 }),
  );
  expect((await source.read({ x: 0, y: 0, width: 2, height: 1 }, 0, [2]))[0]).toEqual(
    Float32Array.of(Number.NaN, 0.8),
  );
  expect(Object.keys((await measure(source)).tvi)).toEqual(['red', 'nir']);
  expect((await measure(source, [target], { indices: true, ranges: {} })).tvi.ndvi).toBeCloseTo(1, 5);
});

it('says what is undefined and why', async () => {
  const source = syntheticSource(60, 60, { flat: () => 7, empty: () => Number.NaN });
  const outside = { className: 'lost', outline: rectangle(100, 100, 5, 5) };
  const { tvi, warnings } = await measure(source, [
    target,
    { className: 'all', outline: rectangle(0, 0, 60, 60) },
    outside,
  ]);
  expect(tvi).toEqual({ flat: 0, empty: null });
  expect(warnings.join('\n')).toMatch(
    /flat is constant.*empty has no valid pixel.*leaves no background.*covers no valid pixel/s,
  );
});
