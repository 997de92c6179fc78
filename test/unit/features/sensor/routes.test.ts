import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '#main/shared/random';
import { DEFAULT_DESIGN } from '#main/shared/sensor/sensor';
import { startEngine } from '../../../support/engine';
import { writeEnvi } from '../../../support/envi';
import { marking } from '../../../support/fields';
import { syntheticSource } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';

/** Synthetic spectra of two classes, which differ only around 630 nm. */
async function withLibrary() {
  const random = seededRandom(1);
  const nm = Array.from({ length: 141 }, (_, at) => 350 + 10 * at);
  const rows = Array.from({ length: 20 }, (_, row) => {
    const level = 0.3 + 0.02 * random();
    const bump = (at) => (row % 2) * 0.2 * Math.exp(-(((at - 630) / 60) ** 2));
    return [row % 2 ? 'net' : 'grass', ...nm.map((at) => (level + bump(at) + 0.002 * random()).toFixed(4))];
  });
  const path = join(scratchFolder(), 'spectra.csv');
  writeFileSync(path, [['class', ...nm], ...rows].join('\n'));
  const started = await startEngine();
  await started.done('sensor/libraries', { path });
  async function design(changes = {}) {
    await started.done('sensor/libraries/1/designs', { ...DEFAULT_DESIGN, channels: 2, ...changes });
    return (await started.api('sensor/libraries/1/designs'))[0];
  }
  return { ...started, design, path };
}

test('the default design takes the method that validates best, and keeps to costs and forbidden ranges', async () => {
  const { design } = await withLibrary();
  const { winner, judgement, channels } = await design();
  const accuracies = judgement.contenders.map(({ accuracy }) => accuracy.mean);
  expect([winner, accuracies[0]]).toEqual(['mahalanobis', 1]);
  expect(channels[0].centreNm).toBeCloseTo(630, -1.5);

  const limited = await design({
    catalogue: { ...DEFAULT_DESIGN.catalogue, costs: { '400-700': 5 } },
    constraints: { ...DEFAULT_DESIGN.constraints, costLimit: 4, forbidden: ['1.0 to 1.7'] },
  });
  for (const { centreNm } of limited.channels) expect(centreNm > 700 && centreNm < 985).toBe(true);
});

test('a design keeps its camera, gives its sheet and table, and comes back after it is deleted', async () => {
  const { api, app, design } = await withLibrary();
  const { id } = await design();
  await api(`sensor/designs/${id}/aperture`, { columns: 5 }, 'PATCH');
  await api(`sensor/designs/${id}/aperture`, { rows: 4 }, 'PATCH');
  await expect(api(`sensor/designs/${id}/aperture`, { rows: 0 }, 'PATCH')).rejects.toThrow(
    'for the rows, got 0',
  );
  expect((await api(`sensor/designs/${id}/csv`)).trim().split('\n')).toHaveLength(3);
  expect(await (await app.request(`/api/sensor/designs/${id}/pdf`)).text()).toMatch(/^%PDF/);
  await api(`sensor/designs/${id}`, undefined, 'DELETE');
  expect(await api('sensor/libraries/1/designs')).toEqual([]);
  await api('history/undo', {});
  expect(await api('sensor/libraries/1/designs')).toMatchObject([{ id, aperture: { columns: 5, rows: 4 } }]);
});

test('a library is summed up by class, and goes and comes back with its designs', async () => {
  const { api, design } = await withLibrary();
  await design();
  const { classes } = await api('sensor/libraries/1?field=');
  expect(classes).toMatchObject([
    { name: 'grass', count: 10 },
    { name: 'net', count: 10 },
  ]);
  await api('sensor/libraries/1', undefined, 'DELETE');
  expect(await api('sensor/libraries')).toEqual([]);
  await api('history/undo', {});
  expect(await api('sensor/libraries')).toMatchObject([{ id: 1, spectrumCount: 20 }]);
  expect(await api('sensor/libraries/1/designs')).toHaveLength(1);
});

test('curves are read from a table, and a table without wavelengths is refused as curves and as a library', async () => {
  const { api, job, path } = await withLibrary();
  writeFileSync(path, 'wavelength,lamp\n400,0.2\n1000,1\n1700,0.5\n');
  expect(await api('sensor/curves', { path })).toMatchObject([{ name: 'lamp' }]);
  writeFileSync(path, 'name,colour\nnet,green\n');
  await expect(api('sensor/curves', { path })).rejects.toThrow('wavelength');
  expect(await job('sensor/libraries', { path })).toMatchObject({ state: 'failed' });
  expect(await api('sensor/libraries')).toHaveLength(1);
});

test('previews have names of their own, and give no spectra to a collected library', async () => {
  const { api, design, done, path } = await withLibrary();
  const nm = Array.from({ length: 40 }, (_, at) => 400 + 15 * at);
  const bands = Object.fromEntries(nm.map((at) => [`b${at}`, (x, y) => at / 10 + ((x * y) % 7)]));
  const header = `wavelength units = nm\nwavelength = {${nm}}`;
  await done('scenes/import', {
    path: await writeEnvi(`${path}.img`, syntheticSource(64, 64, bands), { header }),
  });
  await api('targets/1', marking());
  const catalogue = { ...DEFAULT_DESIGN.catalogue, fromNm: 450, toNm: 900 };
  for (const toNm of [900, 800]) {
    const { id } = await design({ catalogue: { ...catalogue, toNm } });
    await done(`sensor/designs/${id}/preview`, { sceneId: 1 });
  }
  const scenes = await api('scenes');
  expect(new Set(scenes.map(({ name }) => name)).size).toBe(3);
  const collect = async (sceneIds) =>
    (await done('sensor/collect', { name: 'marked', sceneIds, withRings: true })).message;
  expect(await collect(scenes.map(({ id }) => id))).toBe(await collect([1]));
  const { labels } = await api('visibility/summary', { sceneIds: [1] });
  expect(labels[0]).toEqual(['b400', '400 nm']);
});
