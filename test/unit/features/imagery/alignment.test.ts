import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bandsight, bandsightJson } from '../../../support/cli';
import { startEngine } from '../../../support/engine';
import { writeEnvi } from '../../../support/envi';
import { writeField, writeLabels } from '../../../support/fields';
import { rectangle } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../../../support/shared';

import { ground, shifted, WARPS } from '../../../support/shifted';

test('import corrects an orthophoto’s offset, which can be put back and corrected again; and a marked scene cuts into captures', async () => {
  const { api, job } = await startEngine();
  const folder = scratchFolder();
  const path = await writeEnvi(join(folder, 'field.img'), shifted(WARPS.translation));
  expect((await job('scenes/import', { path })).warnings.join()).toContain('nir by 8.6 px');
  const nir = async () => (await api(`layers/${(await api('scenes/1')).layer.id}/pixel?x=200&y=150`))[1];
  const error = async () => Math.abs((await nir()) - (255 - ground(200, 150)));
  expect(await error()).toBeLessThan(1);
  await api('scene-tools/1/alignment', { isCorrected: false }, 'PUT');
  expect(await error()).toBeGreaterThan(10);
  await api('scene-tools/1/alignment', { isCorrected: true }, 'PUT');
  expect(await error()).toBeLessThan(1);

  await api('targets/1', {
    remove: [],
    save: [{ className: 'net', note: '', outline: rectangle(190, 150, 20, 20) }],
  });
  const out = join(folder, 'cut');
  expect((await job('scene-tools/1/cut', { path: out, side: 128, stride: 64, rotate: true })).state).toBe(
    'done',
  );
  const { scenes } = await bandsightJson(['tvi', out]);
  expect(scenes.length).toBeGreaterThan(1);
  for (const { targets } of scenes) {
    expect(targets).toHaveLength(1);
    // A capture holds at least nine tenths of its target.
    expect(Math.abs(targets[0].pixels - 400)).toBeLessThanOrEqual(40);
  }
  await bandsightJson(['calc', path, '--expr', 'nir - green', '--out', join(folder, 'difference.tif')]);
  expect(existsSync(join(folder, 'difference.tif'))).toBe(true);
});

test('a cut that would give no capture says why, and writes nothing', async () => {
  const folder = scratchFolder();
  const [path, out] = [await writeField(join(folder, 'field.img')), join(folder, 'cut')];
  const cut = () => bandsight(['cut', path, '--out', out, '--size', '32', '--stride', '32']);
  expect(await cut()).toMatchObject({ status: 2, stderr: expect.stringContaining('No targets') });
  writeLabels(join(folder, 'field_labels.geojson'), [{ className: 'net', outline: rectangle(28, 28, 8, 8) }]);
  expect(await cut()).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/No window of 32 px.*64 x 64 px/),
  });
  expect(existsSync(out)).toBe(false);
});

describe.skipIf(NO_SHARED)(onRealData('raw MicaSense captures'), () => {
  test('every band comes into register', async () => {
    const out = scratchFolder();
    const { scenes } = await bandsightJson(['align', sharedData('micasense-raw'), '--out', out]);
    expect(readdirSync(out)).toHaveLength(2);
    for (const band of scenes.flatMap(({ bands }) => bands)) expect(band.correlation).toBeGreaterThan(0.7);
  });
});
