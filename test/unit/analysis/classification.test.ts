import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accuracyOf } from '#main/analysis/classification/accuracy';
import { classMap } from '#main/analysis/classification/class-map';
import { decodeClassModel, encodeClassModel } from '#main/analysis/classification/model-file';
import { trainModel } from '#main/analysis/classification/train-model';
import { cropPlane } from '#main/formats/planes';
import { readRules } from '#main/formats/read-rules';
import { CLASSIFY_METHODS, DEFAULT_CLASSIFY, NO_FINISH } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import { seededRandom } from '#main/shared/random';
import { wholeWindow } from '#main/shared/window';
import { rectangle, syntheticSource } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const SIDE = 128;
const WHOLE = wholeWindow({ width: SIDE, height: SIDE });
const RULES = [
  { className: 'west', condition: 'nir > 100' },
  { className: 'east', condition: 'red > 0' },
];
const REGIONS = [4, 34, 64, 94].flatMap((y) => [
  { className: 'west', outline: rectangle(10, y, 40, 26) },
  { className: 'east', outline: rectangle(78, y, 40, 26) },
]);

function fields(order = ['red', 'nir']) {
  const noise = (seed) => {
    const random = seededRandom(seed);
    return () => 30 * random();
  };
  const a = noise(1);
  const b = noise(2);
  const bands = { red: (x) => (x < 64 ? 40 : 70) + a(), nir: (x) => (x < 64 ? 95 : 75) + b() };
  return syntheticSource(SIDE, SIDE, Object.fromEntries(order.map((name) => [name, bands[name]])));
}

const train = (scene, settings, regions = REGIONS, finish = NO_FINISH) =>
  trainModel(scene, {
    withRuleShares: true,
    regions,
    settings: { ...DEFAULT_CLASSIFY, rules: RULES, ...settings },
    finish,
    colours: {},
  });
const mapOf = async (scene, model, finish = NO_FINISH, window = WHOLE) =>
  (await classMap(scene, model, finish, false).read(window, 0, [0]))[0];

test('accuracy has the figures of Congalton’s 1991 example', () => {
  const confusion = [
    [65, 6, 0, 4, 0],
    [4, 81, 11, 7, 0],
    [22, 5, 85, 3, 0],
    [24, 8, 19, 90, 0],
  ];
  const { overall, kappa, perClass } = accuracyOf(['deciduous', 'conifer', 'barren', 'shrub'], confusion);
  expect(overall).toBeCloseTo(321 / 434, 9);
  expect(kappa).toBeCloseTo(0.65, 2);
  expect([perClass[0].producers, perClass[0].users]).toEqual([65 / 75, 65 / 115]);
});

test.each(Object.keys(CLASSIFY_METHODS))(
  '%s learns, has no seams, and its saved model finds bands by name',
  async (method) => {
    const scene = fields();
    const { model, heldOut } = await train(scene, { method });
    expect(heldOut.accuracy.kappa).toBeGreaterThan(0.65);
    const finish = { reject: 0.2, majority: 3, sieve: 5 };
    const whole = await mapOf(scene, model, finish);
    const coordinate = fc.integer({ min: 0, max: 90 });
    await fc.assert(
      fc.asyncProperty(coordinate, coordinate, async (x, y) => {
        const window = { x, y, width: 37, height: 23 };
        expect(await mapOf(scene, model, finish, window)).toEqual(cropPlane(whole, WHOLE, window));
      }),
    );
    expect(
      await mapOf(fields(['nir', 'red']), decodeClassModel(encodeClassModel(model), 'm'), finish),
    ).toEqual(whole);
    await expect(async () => mapOf(fields(['red']), model)).rejects.toThrow(/nir/);
  },
);

test('the CNN and objects tell synthetic classes that differ only in texture, and per-pixel methods do not', async () => {
  const random = seededRandom(3);
  const coarse = Array.from({ length: 64 }, () => random());
  // Both halves hold the same two levels: in fine grain to the west, and in wide stripes to the east.
  const level = (x, y) => (x < 64 ? random() < 0.5 : (y + Math.floor(coarse[x >> 5] * 8)) % 22 < 11);
  const scene = syntheticSource(SIDE, SIDE, {
    red: (x, y) => (level(x, y) ? 80 : 40) + 6 * random(),
    nir: () => 100 + 6 * random(),
  });
  const kappaOf = async (method) => (await train(scene, { method })).heldOut.accuracy.kappa;
  for (const method of ['ml', 'forest']) expect(await kappaOf(method)).toBeLessThan(0.15);
  for (const method of ['cnn', 'objects']) expect(await kappaOf(method)).toBeGreaterThan(0.7);
});

test('rules apply in order, and tell their areas', async () => {
  const scene = syntheticSource(SIDE, SIDE, { red: () => 1, nir: (x) => 4 * x - 26 });
  const areas = async (rules) => (await train(scene, { method: 'rules', rules }, [])).ruleShares;
  expect(await areas(RULES)).toEqual([0.75, 0.25, 0]);
  expect(await areas(RULES.toReversed())).toEqual([1, 0, 0]);
});

test('a pixel with no data has no class, and a class can be left out', async () => {
  const scene = fields();
  const { model } = await train(scene, { leftOut: ['Road'] }, [
    ...REGIONS,
    { className: 'road', outline: rectangle(60, 0, 5, 5) },
  ]);
  expect(model.classes.map(({ name }) => name)).toEqual(['east', 'west']);
  const holed = syntheticSource(SIDE, SIDE, { red: (x) => (x ? 50 : Number.NaN), nir: () => 110 });
  expect([...(await mapOf(holed, model)).subarray(0, 2)]).toEqual([Number.NaN, 2]);
});

test('bad training input is named', async () => {
  const scene = fields();
  await expect(train(scene, {}, [REGIONS[0]])).rejects.toThrow('only one: west');
  await expect(
    train(scene, {}, [...REGIONS, { className: 'road', outline: rectangle(12, 6, 3, 3) }]),
  ).rejects.toThrow('region 1 (west) and region 9 (road), at pixel 12, 6');
  await expect(
    train(scene, { method: 'rules', rules: [RULES[0], { className: 'sea', condition: 'nir <' }] }),
  ).rejects.toThrow(/^Rule 2 \(sea\)/);
});

test('rules read alike as lines, YAML, JSON and tables, and any other text is refused with a cause', async () => {
  const folder = scratchFolder();
  const read = (name, text) => {
    writeFileSync(join(folder, name), text);
    return readRules(join(folder, name));
  };
  const files = {
    'a.txt': '\uFEFF# mine\r\nwest: nir > 100\r\n\r\neast : red > 0\r\n',
    'a.yaml': 'rules:\n  - west: nir > 100\n  - {Class: east, when: red > 0}',
    'a.json': JSON.stringify({ west: 'nir > 100', east: 'red > 0' }),
    'a.csv': 'My rules\n\nClass;Condition\nwest;nir > 100\n;\neast;red > 0',
  };
  for (const [name, text] of Object.entries(files)) expect(await read(name, text)).toEqual(RULES);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys(files)),
      fc.oneof(fc.string(), fc.json()),
      async (name, text) => {
        const outcome = await read(name, text).catch((error) => error);
        expect(Array.isArray(outcome) || outcome instanceof InputError, String(outcome)).toBe(true);
      },
    ),
  );
});

test('a class coded 0, with fewer pixels than bands and one region, is kept, regularised, and named as untested', async () => {
  const regions = [
    ...REGIONS.map(({ className, outline }) => ({ className: className === 'west' ? '3' : '7', outline })),
    { className: '0', outline: rectangle(60, 0, 1, 1) },
  ];
  const { model, heldOut, warnings } = await train(fields(), {}, regions);
  expect(model.classes.map(({ code }) => code)).toEqual([0, 3, 7]);
  expect(warnings).toEqual([
    expect.stringContaining('regularised: 0.'),
    expect.stringContaining('only one region: 0.'),
  ]);
  expect(heldOut.accuracy.perClass[0].producers).toBeNull();
});

test('a zero spectrum has no angle and stays unclassified, and a negative one has a class', async () => {
  const { model } = await train(fields(), { method: 'sam' });
  const dark = syntheticSource(SIDE, SIDE, { red: (x) => -x, nir: () => 0 });
  expect([...(await mapOf(dark, model)).subarray(0, 2)]).toEqual([254, 2]);
});

test.each(['md', 'ml', 'svm'])(
  '%s sees reflectance near 1e-5 beside heat near 30,000, and bears a constant band',
  async (method) => {
    const random = seededRandom(4);
    const scene = syntheticSource(SIDE, SIDE, {
      red: (x) => 1e-5 * ((x < 64 ? 1 : 2) + 0.2 * random()),
      nir: () => 0.1,
      lwir: () => 30_000 + 200 * random(),
    });
    expect((await train(scene, { method })).heldOut.accuracy.kappa).toBeGreaterThan(0.99);
  },
);
