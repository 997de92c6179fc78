import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { batchesOf, neighboursOf } from '#main/analysis/grading/batches';
import { heldTo } from '#main/analysis/grading/calibration';
import { comparePairings, compareRows, searchWeights } from '#main/analysis/grading/comparison';
import { gradeTargets } from '#main/analysis/grading/grade-targets';
import { GradedScene } from '#main/analysis/grading/graded-scene';
import {
  camouflageCoefficient,
  comprehensiveMeasure,
  decisionRow,
  greyClass,
  memberships,
} from '#main/analysis/grading/grey-clustering';
import { paperIndicators } from '#main/analysis/grading/indicators';
import { pairRegions } from '#main/analysis/grading/region-signatures';
import { findBetterSpots, sitingScores } from '#main/analysis/grading/siting';
import { patchKernels } from '#main/kernels/patches';
import { countPixels, rasterise } from '#main/raster/mask';
import { BUILT_IN_WEIGHTS, formatScore, LETTERS, letterOf } from '#main/shared/grading/grade';
import { boundsOf } from '#main/shared/outline';
import { areaOf, growWindow, intersect, wholeWindow } from '#main/shared/window';
import { rectangle, syntheticSource } from '../../support/rasters';
import { meadow } from '../../support/scenes';

const SETTINGS = { weights: BUILT_IN_WEIGHTS, seed: 1 };
const close = (values) => values.map((value) => expect.closeTo(value, 3));
const net = { className: 'net', outline: rectangle(60, 60, 16, 12) };
const inNet = (levels) => (x, y) => (x >= 60 && x < 76 && y >= 60 && y < 72 ? levels : null);

describe('the printed results of He et al. (2023)', () => {
  // Equations 23 and 28: spruce, wutong, grass and cement.
  const NET = [
    [0.2641, 0.1953, 0.0739, 0, 0, 0],
    [0.4444, 0.1805, 0.092, 0.108, 0, 0],
    [0.3192, 0.2537, 0.1126, 0, 0, 0],
    [0, 0, 0, 0.1548, 0.4867, 0.1231],
  ];
  const CAR = [
    [0, 0, 0.0565, 0.4585, 0.3994, 0.0805],
    [0, 0, 0.2582, 0.0564, 0.1196, 0.4064],
    [0, 0.3937, 0.0027, 0.0485, 0, 0.449],
    [0.3333, 0, 0, 0, 0, 0],
  ];

  it('rows of the decision matrices', () => {
    expect(decisionRow([1, 0.7962, 0.69458, 1], BUILT_IN_WEIGHTS.weights, false)).toEqual(close(NET[0]));
    expect(decisionRow([1, 1, 1, 1], BUILT_IN_WEIGHTS.weights, false)).toEqual(close(CAR[3]));
  });

  it('grey classes, measures and order', () => {
    expect([NET, CAR].map((rows) => rows.map((row) => LETTERS[greyClass(row)]).join(''))).toEqual([
      'AAAE',
      'DFFA',
    ]);
    expect(NET.slice(0, 3).map((row) => comprehensiveMeasure(memberships(row)))).toEqual(
      close([5.3566, 5.1654, 5.3014]),
    );
    expect(NET.toSorted(compareRows)).toEqual([NET[0], NET[2], NET[1], NET[3]]);
  });
});

it('computes the four indicators as by hand', () => {
  const target = { spectrum: [1, 3, 2], haar: Float64Array.of(10, 2, 1, 1) };
  const ground = { spectrum: [2, 3, 5], haar: Float64Array.of(10, 1, 1, 0) };
  // Slopes (2, 1) and (1, 2) over a span of 4; textures (0.4 + 2) / 2 and (0.2 + 1) / 2.
  expect(paperIndicators(target, ground)).toEqual(close([21 / Math.sqrt(14 * 38), 0.8, 0.8, 1 / 1.6]));
  expect(paperIndicators({ spectrum: [0, 0, 0], haar: new Float64Array(4) }, ground)).toEqual([
    null,
    null,
    expect.any(Number),
    null,
  ]);
});

it('finds weights that reproduce any order that some weights give', () =>
  fc.assert(
    fc.property(
      fc.array(
        fc.array(
          fc.integer({ min: 1, max: 1e6 }).map((n) => n / 1e6),
          { minLength: 4, maxLength: 4 },
        ),
        { minLength: 2, maxLength: 6 },
      ),
      (rows) => {
        const value = (row) => camouflageCoefficient(row, [0.1, 0.5, 0, 0.4]);
        fc.pre(new Set(rows.map(value)).size === rows.length);
        expect(searchWeights(rows.sort((a, b) => value(b) - value(a))).agreement).toBe(1);
      },
    ),
  ));

describe('a tarpaulin on synthetic grass, beside synthetic gravel', () => {
  const GRAVEL = { blue: 90, green: 100, red: 105, nir: 110, lwir: 140 };
  const source = syntheticSource(
    400,
    160,
    meadow(1, (x, y) => (x >= 240 ? GRAVEL : inNet(GRAVEL)(x, y))),
  );

  it('would earn a good grade on the gravel only', async () => {
    const scores = await sitingScores(
      new GradedScene(source, [net]),
      0,
      [wholeWindow(source.info)],
      SETTINGS,
    );
    const best = (onIt) => Math.max(...scores.filter(({ at }) => onIt(at[0])).map(({ score }) => score));
    expect(best((x) => x < 200)).toBeLessThan(2.5);
    expect(best((x) => x > 280)).toBeGreaterThan(4.5);
  });

  it('suits the gravel in the relative comparison', async () => {
    const backgrounds = [
      { name: 'grass', outline: rectangle(120, 20, 40, 40) },
      { name: 'gravel', outline: rectangle(300, 20, 40, 40) },
    ];
    const { byTarget } = comparePairings(
      await pairRegions(source, [{ ...net, name: 'tarp' }], backgrounds, SETTINGS),
      BUILT_IN_WEIGHTS,
    );
    expect(byTarget[0].rows).toMatchObject([
      { background: 'gravel', grade: expect.stringMatching(/[ABC]/), paperRank: 1 },
      { background: 'grass', grade: 'F', paperRank: 2 },
    ]);
  });

  it('is sent to a spot wholly on the gravel, and is sent nowhere without it', async () => {
    const near = syntheticSource(
      260,
      160,
      meadow(1, (x, y) => (x >= 140 ? GRAVEL : inNet(GRAVEL)(x, y))),
    );
    const spot = (await findBetterSpots(new GradedScene(near, [net]), [0], SETTINGS))[0];
    // The gravel starts at 140, and the tarpaulin reaches 8 px from its middle.
    expect(spot.at[0] - 8).toBeGreaterThan(140);
    expect(spot).toMatchObject({
      grade: expect.stringMatching(/[ABC]/),
      way: expect.stringMatching(/^\d+ pixels towards the .*right/),
    });
    const grass = syntheticSource(160, 160, meadow(1, inNet(GRAVEL)));
    expect((await findBetterSpots(new GradedScene(grass, [net]), [0], SETTINGS))[0]).toBeNull();
  });

  it('is promised no spot where the scene’s edge cuts it', async () => {
    const cover = (x, y) => (x >= 100 || (x < 16 && y >= 70 && y < 86) ? GRAVEL : null);
    const cut = { outline: rectangle(0, 70, 16, 16) };
    const scene = new GradedScene(syntheticSource(220, 160, meadow(1, cover)), [cut]);
    expect((await findBetterSpots(scene, [0], SETTINGS))[0]).toBeNull();
  });
});

it('says which observer sees a target, and which was not assessed', async () => {
  const [warm] = await gradeTargets(
    syntheticSource(160, 160, meadow(2, inNet({ lwir: 170 }))),
    [net],
    SETTINGS,
  );
  expect(warm).toMatchObject({
    grade: 'F',
    decidedBy: 'thermal',
    cause: 'warm',
    partial: false,
    giveaway: { band: 'LWIR' },
    finding: expect.stringContaining('warmer'),
    weights: 'built-in',
  });
  expect([warm.observers.eye.grade <= 'B', warm.observers.thermal.grade]).toEqual([true, 'F']);
  const { lwir: _, ...reflective } = meadow(2);
  expect(
    (await gradeTargets(syntheticSource(160, 160, reflective), [net], SETTINGS))[0].observers.thermal,
  ).toBeNull();
});

it('gives the reason where there is no grade, and marks a cut target as partial', async () => {
  const reasonOf = async (source, outline) =>
    (await gradeTargets(source, [{ className: 'net', outline }], SETTINGS))[0];
  const grass = syntheticSource(160, 160, meadow(3));
  const island = syntheticSource(160, 160, {
    a: (x, y) => (inNet(1)(x, y) ? x : Number.NaN),
    b: (_, y) => y,
  });
  expect((await reasonOf(grass, rectangle(9, 9, 2, 2))).reason).toContain('too small');
  expect((await reasonOf(grass, rectangle(0, 0, 160, 160))).reason).toContain('no valid surroundings');
  expect((await reasonOf(island, net.outline)).reason).toContain('no valid surroundings');
  expect((await reasonOf(syntheticSource(160, 160, { a: (x) => x }), net.outline)).reason).toContain(
    'too few bands',
  );
  expect((await reasonOf(grass, rectangle(150, 60, 20, 12))).partial).toBe(true);
  expect(await reasonOf(syntheticSource(160, 160, { a: () => 0, b: () => 5 }), net.outline)).toMatchObject({
    grade: 'A',
    score: 6,
  });
});

it('judges the part that stands out, however loosely it was outlined', async () => {
  const source = syntheticSource(200, 200, meadow(4, inNet({ nir: 135 })));
  const gradeOf = async (outline) =>
    (await gradeTargets(source, [{ className: 'net', outline }], SETTINGS))[0];
  const exact = await gradeOf(net.outline);
  expect(exact.score).toBeLessThan(4.5);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: -2, max: 8 }), { minLength: 4, maxLength: 4 }),
      async ([left, top, right, bottom]) => {
        const loose = await gradeOf(rectangle(60 - left, 60 - top, 16 + left + right, 12 + top + bottom));
        expect(loose.score).toBeLessThan(exact.score + 0.5);
      },
    ),
    { numRuns: 8 },
  );
  const { part } = await gradeOf(rectangle(53, 53, 30, 26));
  const judged = countPixels(rasterise(part, wholeWindow(source.info)));
  const ofNet = countPixels(rasterise(part, boundsOf(net.outline)));
  expect([ofNet > 0.95 * 16 * 12, judged < 1.4 * 16 * 12]).toEqual([true, true]);
});

it('takes the mean of the furthest pixels as sorting does', () =>
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 0, max: 5000 }), { minLength: 1, maxLength: 60 }),
      fc.nat(),
      (values, pick) => {
        const count = 1 + (pick % values.length);
        const furthest = values.toSorted((a, b) => b - a).slice(0, count);
        const mean = furthest.reduce((sum, value) => sum + value) / count;
        const found = patchKernels.furthestDistance(
          [new Float32Array(values.length), Float32Array.from(values, (value) => 7 + 2 * value)],
          values.length,
          Int32Array.of(1),
          Float64Array.of(0, 7),
          Float64Array.of(1, 0, 0, 4),
          count,
        );
        expect(Math.abs(found - mean)).toBeLessThanOrEqual(0.02 * mean);
      },
    ),
  ));

it('holds a grade down with memberships that still give its score', () =>
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 6, maxLength: 6 }),
      fc.integer({ min: 10, max: 60 }),
      (row, tenths) => {
        const shares = memberships(row);
        const held = heldTo(tenths / 10, { score: comprehensiveMeasure(shares), memberships: shares });
        expect(held.score).toBeLessThanOrEqual(tenths / 10);
        expect(comprehensiveMeasure(held.memberships)).toBeCloseTo(held.score, 9);
      },
    ),
  ));

it('never prints a score that belongs to another letter', () =>
  fc.assert(
    fc.property(fc.integer({ min: 1000, max: 6000 }), (thousandths) => {
      expect(letterOf(Number(formatScore(thousandths / 1000)))).toBe(letterOf(thousandths / 1000));
    }),
    { examples: [[1460], [5499]] },
  ));

it('puts each wanted target in just one batch, and finds the same neighbours as a search of all pairs', () =>
  fc.assert(
    fc.property(
      fc.array(
        fc.record({
          x: fc.integer({ min: -50, max: 9000 }),
          y: fc.integer({ min: -50, max: 9000 }),
          width: fc.integer({ min: 1, max: 300 }),
          height: fc.integer({ min: 1, max: 300 }),
        }),
        { maxLength: 60 },
      ),
      fc.integer({ min: 1, max: 9 }),
      (bounds, most) => {
        const wanted = [...bounds.keys()].filter((at) => at % 3);
        const batches = batchesOf({ width: 8192, height: 8192 }, bounds, wanted, most);
        expect(batches.flat().sort((a, b) => a - b)).toEqual(wanted);
        expect(batches.filter(({ length }) => length === 0 || length > most)).toEqual([]);
        const near = bounds.map((own) => {
          const around = growWindow(own, 1025 + 2 * Math.max(own.width, own.height));
          return [...bounds.keys()].filter((at) => areaOf(intersect(bounds[at], around)) > 0);
        });
        expect(neighboursOf(bounds)).toEqual(near);
      },
    ),
  ));
