import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import sample from '#main/features/video/sample';
import { settingsFor } from '#main/shared/video/subtractors';
import { startEngine } from '../../../support/engine';
import { scratchFolder } from '../../../support/scratch';

async function withClip() {
  const started = await startEngine();
  const folder = scratchFolder();
  await sample.create(folder, null, started.engine.work);
  const path = join(folder, 'video', 'synthetic-sky.y4m');
  await started.done('video', { path });
  return { ...started, path };
}

test('a clip opens without a mask, keeps the settings of its tracks, and is found again once it has moved', async () => {
  const { api, app, done, path } = await withClip();
  const { detections } = await api('video/1');
  expect(detections).toMatchObject({ tracks: [{}, {}], asked: { settings: null, faint: false } });
  const response = await app.request('/api/video/1/frame', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ frame: 0, settings: detections.stages[0].settings }),
  });
  const picture = new Uint8Array(await response.arrayBuffer());
  expect(new Set(picture.subarray(picture.length / 2))).toEqual(new Set([0]));

  const asked = { settings: settingsFor('MEDIAN'), faint: true };
  await done('video/1/detect', asked);
  renameSync(path, `${path}.moved.y4m`);
  expect(await api('video', { path: `${path}.moved.y4m` })).toEqual({ clipId: 1 });
  expect((await api('video/1')).detections.asked).toEqual(asked);
});

test('what a study recommends finds the clip’s aircraft when it is followed', async () => {
  const { api, done } = await withClip();
  const design = { algorithms: ['NONE', 'MEDIAN'], noiseLevels: [0], repeats: 1, side: 32, frames: 60 };
  await done('video/1/study', { ...design, aircraft: {} });
  const { settings } = (await api('video/1')).study.recommendation;
  await done('video/1/detect', { settings });
  expect((await api('video/1')).detections.tracks).toHaveLength(2);
});

test('a clip gives its tables, keeps a tuning, and comes back whole after it is removed', async () => {
  const { api, done } = await withClip();
  await done('video/1/tune', { algorithm: 'NONE', aircraft: {} });
  const results = await api('video/1');
  expect(results.tuning.settings.method).toBe('NONE');
  expect(await api('video/generations')).toEqual(results.tuning.generations);
  const lines = async (format) => (await api(`video/1/export?format=${format}`)).trim().split('\n');
  const found = results.detections.detections;
  expect(await lines('csv')).toHaveLength(found.length + 1);
  expect((await lines('mot')).map((line) => Number.parseInt(line, 10))).toEqual(
    found.map(({ frame }) => frame + 1),
  );
  await expect(lines('study')).rejects.toThrow(/study/i);

  await api('video/1', undefined, 'DELETE');
  expect(await api('video')).toEqual([]);
  await api('history/undo', {});
  expect(await api('video/1')).toEqual(results);
});
