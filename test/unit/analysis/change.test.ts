import fc from 'fast-check';
import { createNoise2D } from 'simplex-noise';
import { describe, expect, test } from 'vitest';
import { findBlobs, shortListScore } from '#main/analysis/change/blobs';
import { chiSquaredTail, fitMad, fitReweightedMad } from '#main/analysis/change/mad';
import { registerRoughly } from '#main/analysis/change/register';
import { mappingOf, registeredSource, tabulate } from '#main/analysis/change/registration';
import { sharedChannels } from '#main/analysis/change/shared-bands';
import { measureShifts } from '#main/analysis/change/shifts';
import { changeKernels } from '#main/kernels/change';
import { fitGaussian, squaredNorms } from '#main/learning/gaussian';
import { createBand } from '#main/shared/band';
import { seededRandom } from '#main/shared/random';
import { planeOf, syntheticSource } from '../../support/rasters';

const noise = createNoise2D(seededRandom(3));
const ground = (x, y) => 100 + 30 * noise(x / 40, y / 40) + 20 * noise(x / 7, y / 7 + 50);

describe('shared bands', () => {
  const named = (...names) => names.map((name) => createBand(name));
  const at = (...wavelengths) =>
    wavelengths.map((wavelengthNm, index) => createBand(`b${index}`, { wavelengthNm }));

  test('are paired by name, whatever their order', () => {
    expect(
      sharedChannels({ before: named('blue', 'red', 'nir'), after: named('nir', 'lwir', 'red') }),
    ).toEqual({
      before: [[1], [2]],
      after: [[2], [0]],
    });
  });

  test('are paired by wavelength where names say nothing, and not where those differ', () => {
    expect(sharedChannels({ before: at(475, 668, 842), after: at(660, 790, 1600) })).toEqual({
      before: [[1], [2]],
      after: [[0], [1]],
    });
    expect(sharedChannels({ before: at(475), after: at(842) }).before).toEqual([]);
  });

  test('of two cubes are joined into a few channels that hold them all', () => {
    const cube = at(...Array.from({ length: 120 }, (_, band) => 400 + 5 * band));
    const { before, after } = sharedChannels({ before: cube, after: cube });
    expect(before.length).toBeLessThan(13);
    expect(before.flat()).toEqual([...cube.keys()]);
    expect(after).toEqual(before);
  });
});

describe('MAD', () => {
  test('has the tail of χ² that tables give', () => {
    const fivePercent = { 1: 3.841, 2: 5.991, 3: 7.815, 6: 12.592, 11: 19.675 };
    for (const [degrees, value] of Object.entries(fivePercent))
      expect(chiSquaredTail(value, Number(degrees))).toBeCloseTo(0.05, 4);
    expect([chiSquaredTail(0, 3), chiSquaredTail(1e6, 3)]).toEqual([1, 0]);
  });

  const random = seededRandom(1);
  const first = [0, 1].map(() => planeOf(50, 40, random));
  const second = first.map((plane) =>
    plane.map((value, at) => (at < 200 ? random() : value + 0.05 * random())),
  );

  test('is the same whatever gain, offset and mixing the second date’s bands have', () => {
    const scoresOf = (later) => squaredNorms([...first, ...later], fitMad(fitGaussian([...first, ...later])));
    const plain = scoresOf(second);
    const weight = fc.double({ min: 0.5, max: 3, noNaN: true });
    fc.assert(
      fc.property(weight, weight, weight, (gain, mixing, offset) => {
        const mixed = second[1].map((value, at) => value + mixing * second[0][at] + offset);
        const scores = scoresOf([second[0].map((value) => gain * value), mixed]);
        expect(scores.every((score, at) => Math.abs(score - plain[at]) < 1e-3 * (1 + score))).toBe(true);
      }),
      { numRuns: 10 },
    );
  });

  test('comes to rest on the unchanged pixels when it is reweighted, and leaves out a constant band', () => {
    const flat = new Float32Array(2000).fill(7);
    const planes = [...first, flat, ...second, flat];
    const plain = fitMad(fitGaussian(planes));
    expect(plain.correlations).toEqual([expect.closeTo(0.9, 1), expect.closeTo(0.9, 1)]);
    expect(Math.min(...fitReweightedMad(planes, plain).correlations)).toBeGreaterThan(0.998);
  });
});

describe('registration', () => {
  const before = syntheticSource(400, 320, { green: ground });

  test.each([
    ['a shift', ([x, y]) => [x - 31.5, y + 12.25]],
    [
      'a turn and a zoom',
      ([x, y]) => [200 + 0.6 * (x - 200) - 1.1 * (y - 160), 160 + 1.1 * (x - 200) + 0.6 * (y - 160)],
    ],
    ['a bend', ([x, y]) => [x + 3 * Math.sin(y / 50), y + 2 * Math.cos(x / 60)]],
  ])('finds %s to half a pixel, under other light', async (_, toBefore) => {
    const later = (x, y) => 0.6 * ground(...toBefore([x + 0.5, y + 0.5]).map((value) => value - 0.5)) + 20;
    const { registration } = await registerRoughly({
      before,
      after: syntheticSource(400, 320, { green: later }),
    });
    for (const place of [
      [150, 120],
      [200, 160],
      [260, 210],
    ]) {
      const [x, y] = mappingOf(registration)(toBefore(place));
      expect(Math.hypot(x - place[0], y - place[1])).toBeLessThan(0.5);
    }
  });

  test('does not slip by one row of a crop, though that falls nearer to a whole pixel', async () => {
    const crop = (shift) =>
      syntheticSource(160, 160, {
        green: (x, y) => 9 * Math.sin(((x + shift) * 2 * Math.PI) / 3.45) + 9 * noise(0, y / 4),
      });
    const nodes = { x: 2, y: 2, width: 6, height: 6 };
    const { right, shown } = await measureShifts({ before: crop(0), after: crop(0.45) }, nodes, 0, 4);
    expect([shown, [...right].filter((shift) => Math.abs(shift) > 1)]).toEqual([36, []]);
  });

  test('finds nothing between two places', async () => {
    const after = syntheticSource(400, 320, { green: (x, y) => ground(x + 5000, y) });
    expect(await registerRoughly({ before, after })).toBeNull();
  });

  test('gives the same pixels through any window, and none beyond the second date', async () => {
    const registration = tabulate(([x, y]) => [x + 10, y - 3], { x: 0, y: 0, width: 400, height: 320 }, 32);
    const moved = registeredSource(before, registration, before.info);
    await fc.assert(
      fc.asyncProperty(fc.nat(399), fc.nat(319), async (x, y) => {
        const [[value]] = await moved.read({ x, y, width: 1, height: 1 }, 0, [0]);
        expect(value).toEqual(x < 390 && y >= 3 ? expect.closeTo(ground(x + 10, y - 3), 3) : Number.NaN);
      }),
    );
  });
});

test('an edge that is a pixel out differs by nothing, and a spot of one date by all its contrast', () => {
  const a = planeOf(12, 9, (x, y) => (x > 5 ? 10 : x === 2 && y === 4 ? 4 : 0));
  const b = planeOf(12, 9, (x, y) => (y === 0 ? Number.NaN : x > 6 ? 10 : 0));
  const distances = new Float32Array(a.length);
  changeKernels.tolerantDistance([a], [b], 12, 9, distances);
  expect(distances).toEqual(planeOf(12, 9, (x, y) => (y === 0 ? Number.NaN : x === 2 && y === 4 ? 4 : 0)));
});

test('pairs of views are combined by the mean of their lowest third', () => {
  const value = fc.oneof(fc.nat(99), fc.constant(Number.NaN));
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 9 }), (values) => {
      const out = new Float32Array(1);
      changeKernels.lowestThird(
        values.map((one) => Float32Array.of(one)),
        out,
      );
      const valid = values.filter(Number.isFinite).sort((a, b) => a - b);
      const lowest = valid.slice(0, Math.ceil(valid.length / 3));
      expect(out[0]).toBe(Math.fround(lowest.reduce((sum, one) => sum + one, 0) / lowest.length));
    }),
  );
});

test('the short list goes lower on quiet ground, and never ends above 3 however much has changed', () => {
  expect(shortListScore([9, 2])).toBe(1.8);
  expect(shortListScore(new Array(20).fill(1.5))).toBeCloseTo(2.4);
  expect(shortListScore(new Array(200).fill(8))).toBe(3);
});

test('a thing whose ends differ far more than its middle is one change, at its middle', () => {
  const size = { width: 60, height: 30 };
  const scores = new Float32Array(size.width * size.height);
  for (let y = 10; y < 19; y++)
    for (let x = 20; x < 40; x++) scores[y * size.width + x] = x === 20 ? 47 : x === 39 ? 38 : 6;
  expect(findBlobs(scores, size, 12, 1.8)).toMatchObject([{ score: 47, centre: [30, 14.5] }]);
});
