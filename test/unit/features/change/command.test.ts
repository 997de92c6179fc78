import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { REVISIT_SEED, writeRevisit } from '#main/features/change/sample';
import { sampleRevisit } from '#main/sample/revisit';
import { metresFrom } from '#main/shared/georeference';
import { busyCard } from '../../../support/busy-card';
import {
  compare,
  field,
  mapInfo,
  readFirstBand,
  SIZE,
  within,
  work,
  writeScene,
} from '../../../support/change';
import { bandsight, bandsightJson } from '../../../support/cli';
import { scratchFolder } from '../../../support/scratch';

const placesOf = ({ changes }) =>
  changes.map(({ kind, x, y }) => [kind, 10 * Math.round(x / 10), 10 * Math.round(y / 10)]);

test('the sample’s changes are the list, and the scores and the export lie on the first date’s grid', async () => {
  const folder = scratchFolder();
  const dates = await writeRevisit(folder, work);
  const out = join(folder, 'scores.tif');
  const exported = join(folder, 'changes.geojson');
  const { changes, compared } = await bandsightJson([
    'change',
    ...dates,
    '--out',
    out,
    '--export',
    exported,
    '--author',
    'Station A',
  ]);
  const { info, changes: truth } = sampleRevisit('before', REVISIT_SEED);
  expect(truth.map(({ kind }) => kind)).toEqual(['appeared', 'gone', 'gone', 'appeared', 'changed']);
  for (const { kind, place } of truth) {
    const found = changes.find(({ x, y }) => within(x, y, place));
    expect(found).toMatchObject({
      kind,
      longitude: expect.closeTo(10.36, 1),
      latitude: expect.closeTo(48.74, 1),
    });
  }
  expect(changes).toHaveLength(truth.length);
  expect(compared.share).toBeCloseTo(1 - 96 / 1024, 2);

  const { plane, width, height, transform } = await readFirstBand(out);
  expect([width, height, transform]).toEqual([info.width, info.height, info.transform]);
  expect([plane[400 * width + 90], plane[400 * width + 102]].map(Number.isNaN)).toEqual([true, false]);
  const { features } = JSON.parse(readFileSync(exported, 'utf8'));
  expect(Object.values(features[0].properties)).toContain('Station A');
  expect(features.map(({ properties }) => properties.change)).toEqual(changes.map(({ kind }) => kind));
});

test('a thing that has gone from a card to an orthophoto has appeared in the other order, at the same place', async () => {
  const tarp = { at: () => [12, 10], radiusM: 1.5, reflectance: [0.5, 0.05, 0.1] };
  const { folder: card } = await busyCard([tarp]);
  const orthophoto = join(scratchFolder(), 'bare.tif');
  await bandsightJson(['mosaic', (await busyCard([])).folder, '--out', orthophoto, '--gsd', '0.2']);
  const { changes: gone } = await bandsightJson(['change', card, orthophoto]);
  const { changes: appeared } = await bandsightJson(['change', orthophoto, card]);
  expect([gone, appeared]).toMatchObject([[{ kind: 'gone' }], [{ kind: 'appeared' }]]);
  const [here, there] = [gone[0], appeared[0]].map(({ longitude, latitude }) => [longitude, latitude]);
  expect(Math.hypot(...metresFrom(here, there))).toBeLessThan(1);
});

describe('what has changed', () => {
  test.each(['default', 'irmad', 'mad'])('is a net that moved, by %s', async (method) => {
    const after = field({ left: 20.5, net: [200, 170], light: () => 0.7 });
    const found = await compare(field({ net: [80, 60] }), after, { method });
    expect(placesOf(found).sort()).toEqual([
      ['appeared', 200, 170],
      ['gone', 80, 60],
    ]);
    expect(found.changes[0].position).toMatchObject({ longitude: null, latitude: null });
  });

  test('is not a cloud’s shadow, a seam or a shadow that moved', async () => {
    const shadowAt = (place) => (x, y) => (within(x, y, place, 9) ? 0.4 : 1);
    const light = (x, y) =>
      shadowAt([150, 60])(x, y) * (x > 200 ? 1.3 : 1) * (1 - 0.5 * Math.exp(-(x * x + y * y) / 1e4));
    const found = await compare(
      field({ light: shadowAt([100, 200]) }),
      field({ left: 7.5, light, net: [60, 120] }),
    );
    expect(placesOf(found)).toEqual([['appeared', 60, 120]]);
  });

  test('is found at another pixel size, in the shared bands, though the GPS is 6 m out', async () => {
    const after = field({ pixel: 0.5, net: [120, 100], names: ['nir', 'red'], header: [mapInfo(6, 0.1)] });
    const found = await compare(field({ header: [mapInfo(0)] }), after);
    expect([found.channels, placesOf(found)]).toEqual([['red', 'nir'], [['appeared', 120, 100]]]);
  });

  test.each([
    [6, 19],
    [100, 12],
  ])('is one net of %d px, though %d px are sought', async (side, value) => {
    const found = await compare(field(), field({ left: 7.5, net: [140, 120], netReach: side / 2 }), {
      size: { value, unit: 'px' },
    });
    expect(placesOf(found)).toEqual([['appeared', 140, 120]]);
  });

  test('is found where one date has lost the names of its bands', async () => {
    const found = await compare(field(), field({ net: [120, 100], names: ['b1', 'b2', 'b3'] }));
    expect([found.channels, placesOf(found)]).toEqual([['green', 'red', 'nir'], [['appeared', 120, 100]]]);
  });

  test('has a position where only the second date has one', async () => {
    const { changes } = await compare(field(), field({ net: [120, 100], header: [mapInfo(0)] }));
    expect(changes).toMatchObject([{ position: { longitude: expect.closeTo(10.36, 1) } }]);
  });

  test.each(['default', 'irmad', 'mad'])('is nothing between a flight and itself, by %s', async (method) => {
    const scene = field({ net: [80, 60] });
    expect((await compare(scene, scene, { method })).changes).toEqual([]);
  });
});

describe('bad input', () => {
  const flat = () => writeScene(SIZE, { green: () => 5 });
  test.each([
    [
      'they do not overlap. Their centres are over 2 km apart',
      () => [field({ header: [mapInfo(0)] }), field({ header: [mapInfo(2500)] })],
    ],
    [
      'they share no band. The first has green, red, nir, and the second lwir',
      () => [field(), field({ names: ['lwir'] })],
    ],
    ['they could not be registered', () => [field(), field({ left: 9000 })]],
    ['they could not be registered', () => [flat(), flat()]],
  ])('is refused because %s', async (cause, make) => {
    await expect(compare(...make())).rejects.toThrow(`one and two: ${cause}`);
  });

  test('gives status 2, no list and no file', async () => {
    const out = join(scratchFolder(), 'scores.tif');
    const { status, stdout, stderr } = await bandsight([
      'change',
      field(),
      field({ left: 9000 }),
      '--out',
      out,
      '--json',
    ]);
    expect([status, stdout, existsSync(out)]).toEqual([2, '', false]);
    expect(stderr).toContain('could not be registered');
  });
});
