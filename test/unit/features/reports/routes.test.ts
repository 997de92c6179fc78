import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { writeFlight } from '../../../support/captures';
import { startEngine } from '../../../support/engine';
import { marking, withField, writeField } from '../../../support/fields';
import { scratchFolder } from '../../../support/scratch';

it("keeps users' text as text, and a saved report as it was", async () => {
  const { api, job, engine } = await startEngine();
  await job('scenes/import', { path: await writeFlight(scratchFolder(), ['a_0', 'a_1']) });
  await api('grades/links', [{ targetId: 1, asset: '=<script>x()</script>' }]);
  await api('reports/details', { to: { title: '<img src=x>', author: '"><b>', banner: '' } }, 'PUT');
  expect(await job('reports/draft', {})).toMatchObject({ state: 'done' });
  const { id } = await api('reports/save', {});
  const page = await api(`reports/${id}/html`);
  expect(page).toContain('=&lt;script&gt;x()');
  expect(page).not.toMatch(/<script|<img|"><b>"/);
  expect(await api('grades/export', { sceneIds: [1] })).toContain(`"'=<script>x()</script>"`);

  await api('scenes/remove', { sceneIds: [1] });
  expect((await api('reports')).draft.isReady).toBe(false);
  await expect(api('reports/save', {})).rejects.toThrow('has changed');
  rmSync(engine.project.cacheFolder, { recursive: true });
  expect(await api(`reports/${id}/html`)).toBe(page);
});

it('reports a target whose imagery has gone as not graded', async () => {
  const { api, job } = await startEngine();
  const path = await writeFlight(scratchFolder(), ['a_0', 'a_1']);
  await job('scenes/import', { path });
  rmSync(join(path, 'captures/a_1_nir.png'));
  await new Promise((resolve) => setTimeout(resolve, 2100));
  expect((await job('reports/draft', {})).warnings).toEqual([expect.stringContaining('a_1_nir.png')]);
  expect(await api(`reports/${(await api('reports')).draft.id}/html`)).toContain(
    '1 could not be assessed. 1 scene could not be read',
  );
});

async function draftOf({ api, done }) {
  await done('reports/draft');
  return api(`reports/${(await api('reports')).draft.id}/html`);
}

it('advises an object only once it is marked as our own, as its kind needs', async () => {
  const started = await withField();
  const { api } = started;
  const targetIds = await api('targets/1', marking('truck'));
  expect(await draftOf(started)).toContain('No object is marked as our own');
  expect(await api('grades/export', { sceneIds: [1] })).toMatch(/vehicle,false,\s*$/);

  await api('grades/marks', { targetIds, isOwn: true, kind: 'person' });
  expect(await draftOf(started)).toMatch(/Of 1 asset, 1 is plainly visible.*clothing/s);
  await api('history/undo', {});
  expect((await api('grades/assets', { sceneIds: [1] })).assets).toMatchObject([
    { isOwn: false, kind: 'vehicle' },
  ]);
});

it('still gives its saved reports while the table of advice is broken', async () => {
  const home = scratchFolder();
  vi.stubEnv('BANDSIGHT_HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { api, done, job } = await withField();
  await done('reports/draft');
  const saved = await api('reports/save', {});
  writeFileSync(join(home, 'advice.csv'), 'kind,cause,advice\nvehicle,hot,Park.\n');
  expect(await api('reports')).toMatchObject({ saved: [saved], draft: { isReady: false } });
  expect(await job('reports/draft', {})).toMatchObject({
    state: 'failed',
    message: expect.stringContaining('advice.csv, line 2'),
  });
});

it('names a scene that its import could not read, until it has been imported', async () => {
  const started = await withField();
  const other = join(started.folder, 'flight/other.img');
  truncateSync(await writeField(other, { seed: 2 }), 100);
  await started.done('scenes/import', { path: join(started.folder, 'flight') });
  expect(await draftOf(started)).toContain('“other” could not be read');
  await writeField(other, { seed: 2 });
  await new Promise((resolve) => setTimeout(resolve, 2100));
  await started.done('scenes/import', { path: join(started.folder, 'flight') });
  expect((await started.api('reports')).unread).toEqual([]);
});
