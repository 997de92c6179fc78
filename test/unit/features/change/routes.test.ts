import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { comparisonsFolder } from '#main/features/change/in-project/comparisons';
import { InputError } from '#main/shared/input-error';
import { addView, listTargets } from '#main/store/views';
import { field, mapInfo } from '../../../support/change';
import { startEngine } from '../../../support/engine';
import { rectangle } from '../../../support/rasters';

/** A project of three dates: a net, then the same net elsewhere, and then bare ground. Their GPS differs by metres. */
async function threeFlights() {
  const started = await startEngine();
  const { api, done } = started;
  const paths = [
    field({ net: [80, 60], header: [mapInfo(0)] }),
    field({ net: [200, 170], left: 10, header: [mapInfo(4.5)] }),
    field({ header: [mapInfo(-3)] }),
  ];
  for (const [day, path] of paths.entries()) {
    await done('scenes/import', { path });
    const { id } = (await api('flights')).find(({ startedAt }) => !startedAt);
    await api(`flights/${id}`, { name: `Day ${day + 1}`, datedAt: `2026-06-0${day + 1}` }, 'PUT');
  }
  const scenes = (await api('scenes')).sort((a, b) => a.id - b.id);
  const pair = { before: { flightId: scenes[0].flightId }, after: { flightId: scenes[1].flightId } };
  const changes = () => api('change/objects', pair);
  const judge = ({ views }, said) =>
    api('detection/objects', { viewIds: views.map(({ id }) => id), screen: 'change', ...said }, 'PUT');
  await done('change/run', { pair });
  const ofKind = async (kind) => (await changes()).objects.find(({ change }) => change.kind === kind);
  return { ...started, paths, scenes, pair, changes, judge, ofKind };
}

test('a change is an object on the date that shows it, and its verdict outlasts another comparison', async () => {
  const { api, done, engine, scenes, pair, changes, judge, ofKind } = await threeFlights();
  expect((await changes()).objects).toHaveLength(2);
  const appeared = await ofKind('appeared');
  expect(appeared.views).toMatchObject([
    { sceneId: scenes[1].id, x: expect.closeTo(190, -1), y: expect.closeTo(170, -1) },
  ]);
  expect((await ofKind('gone')).views).toMatchObject([{ sceneId: scenes[0].id }]);
  const flightList = async () => (await api(`detection/flights/${scenes[1].flightId}/objects`)).objects;
  expect(await flightList()).toEqual([]);

  await judge(appeared, { verdict: 'confirmed', className: 'net' });
  expect(scenes.map(({ id }) => listTargets(engine.project, id).length)).toEqual([0, 1, 0]);
  expect(await flightList()).toMatchObject([{ className: 'net' }]);
  await done('change/run', { pair, settings: { method: 'irmad' } });
  expect(await ofKind('appeared')).toMatchObject({
    id: appeared.id,
    number: appeared.number,
    verdict: 'confirmed',
  });
  expect((await changes()).objects).toHaveLength(2);

  const { id } = await done('change/export', { pair, format: 'csv' });
  const rows = (await api(`findings/exports/${id}`)).trim().split('\n');
  expect(rows).toEqual([expect.anything(), expect.stringMatching(/confirmed,net,.*appeared/)]);

  await api('history/undo', {});
  expect((await changes()).comparison.settings.method).toBe('default');
  expect((await api('change/map', pair)).after).toMatchObject({ width: 288, height: 256 });
  for (const _ of ['the verdict', 'the comparison']) await api('history/undo', {});
  expect(await changes()).toEqual({ objects: [], comparison: null, isOutdated: false });
});

test('the two orders of a pair share their verdicts, and make one target of a thing', async () => {
  const { api, done, engine, scenes, pair, judge, ofKind } = await threeFlights();
  const { id, ...appeared } = await ofKind('appeared');
  await judge(appeared, { verdict: 'confirmed' });
  await judge(await ofKind('gone'), { verdict: 'rejected' });
  const reversed = { before: pair.after, after: pair.before };
  expect(await api('change/objects', reversed)).toEqual({ objects: [], comparison: null, isOutdated: false });
  await done('change/run', { pair: reversed });
  const { objects } = await api('change/objects', reversed);
  expect(objects.map(({ change, verdict }) => `${change.kind} ${verdict}`).sort()).toEqual([
    'appeared rejected',
    'gone confirmed',
  ]);
  const gone = objects.find(({ change }) => change.kind === 'gone');
  expect(gone).toMatchObject({ id, change: { place: { x: expect.closeTo(190, -1) } } });
  await judge(gone, { verdict: 'confirmed' });
  expect(listTargets(engine.project, scenes[1].id)).toHaveLength(1);

  await done('change/run', { pair });
  expect(await ofKind('appeared')).toMatchObject({ id, verdict: 'confirmed' });
});

test('a reviewed change stays on the list though other settings do not find it', async () => {
  const { done, pair, changes, judge, ofKind } = await threeFlights();
  const { id, ...appeared } = await ofKind('appeared');
  await judge(appeared, { verdict: 'confirmed' });
  // Unregistered, the two lie metres apart, and differ everywhere.
  await done('change/run', {
    pair,
    settings: { method: 'mad', registered: true, size: { value: 100, unit: 'px' } },
  });
  expect((await changes()).objects).toMatchObject([{ id, verdict: 'confirmed', score: appeared.score }]);
});

test('a search of a flight and a comparison leave each other’s objects alone', async () => {
  const { api, done, scenes, pair, changes, judge, ofKind } = await threeFlights();
  await judge(await ofKind('appeared'), { verdict: 'confirmed' });
  const before = await changes();
  await done('detection/run', { sceneIds: [scenes[1].id], settings: {} });
  expect(await changes()).toEqual(before);
  const listed = () => api(`detection/flights/${scenes[1].flightId}/objects`);
  const found = await listed();
  await done('change/run', { pair });
  expect(await listed()).toEqual(found);
});

test('an object’s history has each flight in order, lined up by its picture', async () => {
  const { api, ofKind } = await threeFlights();
  const { glimpses } = await api(`change/views/${(await ofKind('appeared')).id}/history`);
  expect(glimpses.map(({ flight, isRegistered }) => [flight.name, isRegistered])).toEqual([
    ['Day 1', true],
    ['Day 2', true],
    ['Day 3', true],
  ]);
});

test('a list outlasts the cache but not other pixels, and a refusal leaves it as it was', async () => {
  const { api, job, engine, paths, scenes, pair, changes } = await threeFlights();
  const before = await changes();
  rmSync(join(engine.project.cacheFolder, 'changes'), { recursive: true });
  await expect(api('change/map', pair)).rejects.toThrow('Compare the two again');
  expect(await changes()).toEqual(before);

  await job('scenes/import', { path: field({ left: 9000 }) });
  const other = (await api('scenes')).find(({ id }) => id > scenes[2].id);
  const refused = await job('change/run', { pair: { ...pair, after: { flightId: other.flightId } } });
  expect(refused).toMatchObject({
    state: 'failed',
    message: expect.stringMatching(/^Day 1 and .*could not be registered/),
  });
  expect(await changes()).toEqual(before);

  copyFileSync(paths[2], paths[1]);
  expect(await changes()).toEqual({ objects: [], comparison: null, isOutdated: true });
  await expect(api('change/map', pair)).rejects.toThrow('Compare them first');
});

test('a comparison whose import is undone while it runs says so, and leaves that import to be redone', async () => {
  const { api, done, engine } = await startEngine();
  for (const net of [
    [80, 60],
    [200, 170],
  ])
    await done('scenes/import', { path: field({ net, header: [mapInfo(0)] }) });
  const [before, after] = (await api('flights')).map(({ id }) => ({ flightId: id }));
  const { id } = await api('change/run', { pair: { before, after } });
  await vi.waitUntil(() => existsSync(comparisonsFolder(engine.project)), { interval: 1 });
  await api('history/undo', {});
  await engine.jobs.settled();
  expect(engine.jobs.list().find((job) => job.id === id).message).toMatch(
    /^Scene \d+ is no longer in the project/,
  );
  await api('history/redo', {});
  expect(await api('scenes')).toHaveLength(2);
});

test('any edit for a scene that is gone is refused in a user’s words', async () => {
  const { api, done, engine } = await startEngine();
  await done('scenes/import', { path: field({ header: [mapInfo(0)] }) });
  const [{ id }] = await api('scenes');
  await api('history/undo', {});
  const view = { origin: 'detected', verdict: 'open', outline: rectangle(1, 1, 4, 4) };
  expect(() =>
    engine.project.history.edit({ label: 'a search' }, () => addView(engine.project, id, view)),
  ).toThrow(new InputError('What this was for is no longer in the project, so a search was not saved.'));
});
