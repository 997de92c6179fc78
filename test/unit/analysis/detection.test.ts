import fc from 'fast-check';
import { expect, it } from 'vitest';
import { INSTRUCTION_SETS, selectInstructionSet } from '#main/kernels/addon';
import { wholeWindow } from '#main/shared/window';
import expected from '../../fixtures/detectors.json';
import { searchSource as detect } from '../../support/detection';
import { syntheticSource } from '../../support/rasters';
import { meadow } from '../../support/scenes';

const TARP = { nir: 70, red: 55 };
const near = (x0, y0, radius) => (x, y) => (Math.hypot(x - x0, y - y0) <= radius ? TARP : null);

it.each(Object.keys(expected.row15))('%s matches Spectral Python', async (method) => {
  const band = (b) => (x, y) => ((x * (3 + b) + y * y * (b + 1) + ((x * y * (7 + b)) % 23)) % 101) + 10 * b;
  const source = syntheticSource(40, 30, { a: band(0), b: band(1), c: band(2), d: band(3) });
  const { scores } = await detect(source, {
    method,
    windows: [3, 11],
    sought: { byBand: { a: 90, b: 20, c: 100, d: 40 } },
  });
  const [row] = await scores.read({ x: 5, y: 15, width: 30, height: 1 }, 0, [0]);
  // Local RX divides its covariance by the ring's 112 pixels, where Spectral Python divides by 111.
  const [gain, digits] = method === 'local-rx' ? [112 / 111, 2] : [1, 4];
  expect([...row]).toEqual(expected.row15[method].map((score) => expect.closeTo(gain * score, digits)));
});

it('finds a target, outlines it and names the band that shows it', async () => {
  const source = syntheticSource(200, 160, meadow(1, near(120, 70, 10)));
  source.info.gsd = 0.1;
  const [first, second] = (await detect(source)).candidates;
  expect(Math.hypot(first.x - 120, first.y - 70)).toBeLessThan(10);
  expect(first).toMatchObject({ band: 'nir', sizeM: expect.closeTo(2.2, 0) });
  expect(first.score).toBeGreaterThan(2 * second.score);
});

it('seeks a larger size on an overview', async () => {
  const { detector, candidates } = await detect(syntheticSource(1000, 1000, meadow(2, near(400, 200, 45))), {
    size: { value: 100, unit: 'px' },
  });
  expect([detector.level, Math.hypot(candidates[0].x - 400, candidates[0].y - 200) < 45]).toEqual([2, true]);
});

it.each([
  ['no-data', Number.NaN],
  ['undeclared fill', 0],
])('raises nothing at a border of %s, yet finds a target that it cuts', async (_, fill) => {
  const bordered = (bands) =>
    Object.fromEntries(
      Object.entries(bands).map(([band, at]) => [band, (x, y) => (x + y < 110 ? fill : at(x, y))]),
    );
  const [plain] = (await detect(syntheticSource(200, 160, meadow(3)))).candidates;
  const [first, second, third] = (
    await detect(
      syntheticSource(
        200,
        160,
        bordered(meadow(3, (x, y) => near(55, 55, 10)(x, y) ?? near(199, 100, 10)(x, y))),
      ),
    )
  ).candidates;
  expect([first, second].map(({ x }) => Math.round(x / 50)).sort()).toEqual([1, 4]);
  expect(third.score).toBeLessThan(plain.score + 1);
});

it('names constant, repeated and empty bands, and scores as without them', async () => {
  const clean = syntheticSource(90, 80, meadow(4, near(40, 40, 6)));
  const [nir] = await clean.read(wholeWindow(clean.info), 0, [3]);
  const extra = { flat: () => 7, twin: (x, y) => 2 * nir[y * 90 + x], empty: () => Number.NaN };
  const { detector, candidates } = await detect(
    syntheticSource(90, 80, { ...meadow(4, near(40, 40, 6)), ...extra }),
    { method: 'rx' },
  );
  expect(detector.warnings.join(' ')).toMatch(/empty has no valid pixel.*flat is constant.*twin repeats/);
  expect(candidates[0].score).toBeCloseTo((await detect(clean, { method: 'rx' })).candidates[0].score, 3);
  await expect(detect(syntheticSource(20, 20, { a: () => 1, b: () => 2 }))).rejects.toThrow('constant');
  await expect(detect(clean, { bands: ['swir'] })).rejects.toThrow('no band swir');
  await expect(detect(clean, { size: { value: 3, unit: 'm' } })).rejects.toThrow('scale is not known');
});

it.each([
  ['default', 'five bands', meadow(5, near(200, 150, 9))],
  ['default', 'one band', { lwir: meadow(5).lwir }],
  [
    'default',
    'a cube',
    Object.fromEntries(
      [1, 2, 3].flatMap((seed) => Object.values(meadow(seed))).map((band, at) => [`b${at}`, band]),
    ),
  ],
  ['local-rx', 'five bands', meadow(5, near(200, 150, 9))],
])('%s scores %s to the same bits in any block and under any instruction set', async (method, _, bands) => {
  const { scores } = await detect(syntheticSource(420, 300, bands), {
    method,
    windows: [9, 31],
  });
  const [whole] = await scores.read(wholeWindow(scores.info), 0, [0]);
  await fc.assert(
    fc.asyncProperty(fc.nat(379), fc.nat(299), fc.constantFrom(...INSTRUCTION_SETS), async (x, y, set) => {
      selectInstructionSet(set);
      expect((await scores.read({ x, y, width: 40, height: 1 }, 0, [0]))[0]).toEqual(
        whole.slice(y * 420 + x, y * 420 + x + 40),
      );
    }),
    { numRuns: 6 },
  );
});
