import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchFindings } from '#main/analysis/findings/match-findings';
import { readFindings } from '#main/features/findings/read-findings';
import { lonLatAt } from '#main/shared/georeference';
import { station } from '../../../support/stations';

const tent = { verdict: 'confirmed', className: 'tent' };
const rejected = { verdict: 'rejected' };
const standings = async ({ merged }) => (await merged()).map(({ standing }) => standing).sort();

/** The other station has flown the same ground in pictures of its own, which lie half a metre off. */
async function twoStations(options = { name: 'other', east: 0.5, seed: 2 }) {
  return [await station('Station A'), await station('Station B', options)];
}

test('what they confirmed is taken where we have no verdict, under their name, and one undo takes it back', async () => {
  const [ours, theirs] = await twoStations();
  await theirs.judge(0, tent);
  await theirs.judge(1, rejected);
  expect(await ours.merge(await theirs.exported('kmz', 'judged'))).toBe(
    'Merged 2 findings: 1 taken where we had no verdict, 1 with no effect.',
  );
  expect(await ours.objectAt(0)).toMatchObject(tent);
  // Their rejection was of other pictures, so it hides nothing of ours.
  expect(await ours.objectAt(1)).toMatchObject({ verdict: 'open' });
  expect(await readFindings(await ours.exported('csv'))).toMatchObject([
    { author: 'Station B', className: 'tent' },
  ]);
  await ours.api('history/undo', {});
  expect(await ours.merged()).toEqual([]);
  expect(await ours.objectAt(0)).toMatchObject({ verdict: 'open' });
});

test('a confirmation that lies beside our object, and not on it, waits for our decision', async () => {
  const [ours, theirs] = await twoStations({ name: 'other', east: -4, seed: 2 });
  await theirs.judge(0, tent);
  await ours.merge(await theirs.exported('csv'));
  const [merged] = await ours.merged();
  expect(merged).toMatchObject({ standing: 'new', ours: { verdict: 'open' } });
  await ours.decide(merged.id, 'taken');
  expect(await ours.objectAt(0)).toMatchObject(tent);
});

test('a rejection in the very same picture is taken, even where there is no position', async () => {
  const [ours, theirs] = [await station('A', { east: null }), await station('B', { east: null })];
  await theirs.judge(1, rejected);
  await ours.merge(await theirs.exported('gpkg', 'judged'));
  expect(await ours.objectAt(1)).toMatchObject(rejected);
  expect(await ours.merged()).toMatchObject([{ standing: 'taken', distanceM: null }]);
});

test('a disagreement changes nothing until it is decided, and the decision outlasts the same file again', async () => {
  const [ours, theirs] = await twoStations();
  await ours.judge(0, { verdict: 'confirmed', className: 'truck' });
  await ours.judge(1, rejected);
  for (const spot of [0, 1]) await theirs.judge(spot, tent);
  const path = await theirs.exported('geojson');
  expect(await ours.merge(path)).toBe('Merged 2 findings: 2 for you to decide.');
  const reported = async () =>
    (await readFindings(await ours.exported('csv'))).map(
      ({ author, className }) => `${author}: ${className}`,
    );
  // What only they confirmed stays in the report while it is undecided.
  expect(await reported()).toEqual(['Station A: truck', 'Station B: tent']);

  for (const { id, ours: own, distanceM } of await ours.merged()) {
    expect(distanceM).toBeLessThan(1);
    await ours.decide(id, own.verdict === 'rejected' ? 'overruled' : 'taken');
  }
  await ours.merge(path);
  expect(await standings(ours)).toEqual(['overruled', 'taken']);
  expect(await reported()).toEqual(['Station B: tent']);
  expect(await ours.objectAt(1)).toMatchObject(rejected);
});

test('a finding on ground that we have not seen is reported as theirs, until it is left out', async () => {
  const [ours, theirs] = await twoStations({ name: 'other', east: 500, seed: 2 });
  await theirs.judge(0, { ...tent, note: 'by the road' });
  const path = await theirs.exported('csv');
  expect(await ours.merge(path)).toBe('Merged 1 finding: 1 new to us.');
  const [{ position }] = await readFindings(path);
  for (const format of ['kmz', 'gpkg'])
    expect(await readFindings(await ours.exported(format))).toMatchObject([
      { author: 'Station B', note: 'by the road', position },
    ]);
  expect((await ours.findings('pdf')).length).toBeGreaterThan(0);
  await ours.decide((await ours.merged())[0].id, 'overruled');
  await expect(ours.exported('csv')).rejects.toThrow('nothing to export');
});

test('a picture of the same name and day, but of other ground, is not the same picture', async () => {
  const [ours, theirs] = await twoStations({ name: 'field', east: 500, seed: 1 });
  await theirs.judge(0, tent);
  await theirs.judge(1, rejected);
  expect(await ours.merge(await theirs.exported('csv', 'judged'))).toBe(
    'Merged 2 findings: 1 new to us, 1 with no effect.',
  );
  for (const spot of [0, 1]) expect(await ours.objectAt(spot)).toMatchObject({ verdict: 'open' });
});

test('a finding that was left out does not take another of the same number with it', async () => {
  const [ours, theirs] = await twoStations({ name: 'other', east: 500, seed: 2 });
  await theirs.judge(0, tent);
  const path = await theirs.exported('csv');
  await ours.merge(path);
  await ours.decide((await ours.merged())[0].id, 'overruled');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/,47\.\d+,/, ',47.9,'));
  expect(await ours.merge(path)).toBe(
    'Merged 1 finding: 1 new to us. This replaces 1 earlier finding of the same author and flight.',
  );
});

test('what a third station passes on neither replaces its author’s list nor is reported twice', async () => {
  const [ours, theirs] = await twoStations({ name: 'other', east: 500, seed: 2 });
  const third = await station('Station C');
  await theirs.judge(0, tent);
  await third.merge(await theirs.exported('csv'));
  await theirs.judge(1, { ...tent, className: 'truck' });
  await ours.merge(await theirs.exported('csv'));
  await ours.merge(await third.exported('kmz'));
  const reported = await readFindings(await ours.exported('csv'));
  expect(reported.map(({ author, via, className }) => [author, via, className]).sort()).toEqual([
    ['Station B', 'Station A', 'tent'],
    ['Station B', 'Station A', 'truck'],
  ]);
});

test('a list without verdicts is refused', async () => {
  const ours = await station('A');
  await expect(ours.merge(await ours.exported('csv', 'all'))).rejects.toThrow(
    'nothing in it is confirmed or rejected',
  );
});

test('each finding meets its own object, whatever the order, and no object is met twice', () => {
  const at = (metres) => {
    const [longitude, latitude] = lonLatAt([179.9995, -33], metres);
    return {
      position: { longitude, latitude, errorM: 2 },
      sizeM: 4,
      pixel: null,
      views: [],
      isProminent: true,
    };
  };
  const slip = fc.double({ min: -2, max: 2, noNaN: true });
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.tuple(fc.nat(14), slip, slip), { selector: ([place]) => place }),
      (seen) => {
        const ours = Array.from({ length: 15 }, (_, place) => at([20 * place, 0]));
        const theirs = seen.map(([place, east, north]) => at([20 * place + east, north]));
        expect(matchFindings(theirs, ours).map((match) => match?.object)).toEqual(
          seen.map(([place]) => place),
        );
        expect(matchFindings([...theirs, ...theirs], ours).filter(Boolean)).toHaveLength(seen.length);
      },
    ),
  );
});
