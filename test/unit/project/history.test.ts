import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { bandsightJson } from '../../support/cli';
import { startEngine } from '../../support/engine';
import { marking, REGIONS, spotOutline, withField, writeField } from '../../support/fields';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { trialOf, writeClip } from '../../support/video';

async function withCandidates() {
  const started = await withField();
  const { api, done } = started;
  const search = () => done('detection/run', { sceneIds: [1], settings: DEFAULT_DETECTOR });
  await search();
  const [{ id }] = await api('detection/scenes/1/candidates');
  const judge = (verdict) =>
    api(
      'detection/objects',
      { viewIds: [id], verdict, ...(verdict === 'confirmed' && { className: 'net' }) },
      'PUT',
    );
  return { ...started, id, judge, search };
}
const undo = async (api) => (await api('history/undo', {})).edit;
const targetsOf = async (api) => (await api('scenes/1')).targets;

test('undoing a rejection gives back the outline, the note and the link', async () => {
  const { api, id, judge } = await withCandidates();
  await judge('confirmed');
  await api('targets/1', {
    remove: [],
    save: [{ id, outline: rectangle(3, 4, 5, 6), note: 'by the track' }],
  });
  await api('grades/links', [{ targetId: id, asset: 'Gun 1' }]);
  const state = async () => [await targetsOf(api), await api('targets/objects')];
  const before = await state();
  expect(before).toMatchObject([
    [{ note: 'by the track', outline: rectangle(3, 4, 5, 6) }],
    [{ name: 'Gun 1', viewIds: [id] }],
  ]);
  await judge('rejected');
  expect(await state()).toEqual([[], []]);
  expect(await undo(api)).toEqual({
    label: 'rejecting an object',
    screen: 'detection',
    sceneId: 1,
    itemId: id,
  });
  expect(await state()).toEqual(before);
});

test('a deleted target is no longer a confirmed candidate, and undo restores its link', async () => {
  const { api, id, judge, findings } = await withCandidates();
  await judge('confirmed');
  await api('grades/links', [{ targetId: id, asset: 'Gun 1' }]);
  const exported = async () => String(await findings('csv', 'all'));
  expect(await exported()).toContain('confirmed');
  await api('targets/1', { remove: [id], save: [] });
  expect(await exported()).not.toContain('confirmed');
  await undo(api);
  expect(await api('targets/objects')).toMatchObject([{ name: 'Gun 1', viewIds: [id] }]);
});

test('a rejection does not hide a find in other pixels', async () => {
  const { api, done, judge, search, path } = await withCandidates();
  await judge('rejected');
  await writeField(path, { seed: 2 });
  await done('scenes/import', { path });
  await search();
  expect(new Set((await api('detection/scenes/1/candidates')).map(({ verdict }) => verdict))).toEqual(
    new Set(['open']),
  );
});

test('undo goes on past a new search and a removed scene, after a restart too', async () => {
  const { api, engine, judge, search } = await withCandidates();
  await api('targets/1', marking('tent', 1));
  await judge('rejected');
  await judge('open');
  await search();
  await api('scenes/remove', { sceneIds: [1] });
  await engine.openProject(engine.project.folder);
  const labels = [];
  for (let edit = await undo(api); edit; edit = await undo(api)) labels.push(edit.label);
  expect(labels).toEqual([
    'removing 1 scene',
    'the search for targets',
    'reopening an object',
    'rejecting an object',
    'marking a target',
    'the search for targets',
    'importing field.img',
  ]);
  expect(await api('scenes')).toEqual([]);
  for (const _ of labels.slice(1)) await api('history/redo', {});
  expect(await targetsOf(api)).toMatchObject([{ className: 'tent' }]);
});

test('undo after a change of a class’s colour takes back the colour, and not the regions', async () => {
  const { api } = await withField();
  await api('regions/1', { remove: [], save: REGIONS });
  await api(
    'classification/scenes/1/recipe',
    { from: DEFAULT_RECIPE, to: { ...DEFAULT_RECIPE, colours: { grass: '#102030' } } },
    'PUT',
  );
  await undo(api);
  expect((await api('classification/scenes/1/recipe')).colours).toEqual({});
  expect((await api('regions/1')).regions).toHaveLength(REGIONS.length);
});

test('quick edits of different fields are all kept, though each started from the same old screen', async () => {
  const { api } = await withField();
  const from = (await api('scenes/1')).layer.bands.slice(0, 5);
  await Promise.all(
    from.map((band, at) =>
      api('scenes/1/bands', { from, to: from.with(at, { ...band, widthNm: 10 + at }) }, 'PUT'),
    ),
  );
  expect((await api('scenes/1')).layer.bands.slice(0, 5).map(({ widthNm }) => widthNm)).toEqual([
    10, 11, 12, 13, 14,
  ]);

  const [id] = await api('targets/1', marking());
  await Promise.all(
    [{ className: 'tent' }, { note: 'north' }].map((fields) =>
      api('targets/1', { remove: [], save: [{ id, ...fields }] }),
    ),
  );
  expect(await targetsOf(api)).toMatchObject([{ className: 'tent', note: 'north', outline: spotOutline() }]);
});

test('a request that names another project than the open one changes nothing', async () => {
  const { api, app, engine, done, path } = await withField();
  const { id } = await api('project');
  await engine.openProject(scratchFolder());
  await done('scenes/import', { path });
  const headers = { 'content-type': 'application/json', 'x-bandsight-project': id };
  const drawn = await app.request('/api/targets/1', {
    method: 'POST',
    headers,
    body: JSON.stringify(marking()),
  });
  const picture = await app.request(`/api/scenes/1/thumbnail?project=${id}`);
  expect([drawn.status, picture.status, await targetsOf(api)]).toEqual([412, 412, []]);
});

describe('a clip', () => {
  async function withClips() {
    const started = await startEngine();
    const folder = scratchFolder();
    const paths = [30, 90].map((frames) =>
      writeClip(join(folder, `${frames}.y4m`), trialOf({ side: 40, frames, aircraft: { size: 5 } })),
    );
    for (const path of paths) await started.done('video', { path });
    return { ...started, paths };
  }

  test('has the tracks that the command finds', async () => {
    const { api, paths } = await withClips();
    const { tracks } = await bandsightJson(['video', 'detect', paths[1]]);
    expect(tracks.length).toBeGreaterThan(0);
    expect((await api('video/2')).detections.tracks).toEqual(tracks);
  });

  test('comes back with its results when its removal is undone', async () => {
    const { api } = await withClips();
    const before = await api('video/1');
    await api('video/1', undefined, 'DELETE');
    await expect(api('video/1', undefined, 'DELETE')).rejects.toThrow('no longer in the project');
    expect((await api('video')).map(({ id }) => id)).toEqual([2]);
    await undo(api);
    expect(await api('video/1')).toEqual(before);
  });

  test('that is listed already is shown as it was, from any place', async () => {
    const { api, done, paths } = await withClips();
    await done('video/1/detect', { algorithm: 'NONE' });
    const before = await api('video/1');
    cpSync(paths[0], `${paths[0]}.copy.y4m`);
    for (const path of [paths[0], `${paths[0]}.copy.y4m`])
      expect(await api('video', { path })).toEqual({ clipId: 1 });
    expect([await api('video/1'), (await api('video')).length]).toEqual([before, 2]);
  });

  test('withholds its tracks once its file holds other frames', async () => {
    const { api, done, paths } = await withClips();
    writeClip(paths[0], trialOf({ side: 40, frames: 35 }));
    for (const path of ['video/1', 'video/1/export?format=csv'])
      await expect(api(path)).rejects.toThrow('has changed');
    await done('video', { path: paths[0] });
    expect((await api('video/1')).detections.frames).toBe(35);
  });
});
