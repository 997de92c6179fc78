import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createNoise2D } from 'simplex-noise';
import { describe, expect, test } from 'vitest';
import { alignBands } from '#main/analysis/imagery/align-bands';
import { applyHomography } from '#main/shared/imagery/alignment';
import { seededRandom } from '#main/shared/random';
import { bandsightJson } from '../../support/cli';
import { startEngine } from '../../support/engine';
import { writeEnvi } from '../../support/envi';
import { rectangle, syntheticSource } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../../support/shared';

const noise = createNoise2D(seededRandom(1));
const ground = (x, y) => 100 + 40 * Math.tanh(4 * noise(x / 45, y / 45)) + 15 * noise(x / 11, y / 11 + 9);
const WARPS = {
  translation: [1, 0, 7.3, 0, 1, -4.6, 0, 0, 1],
  affine: [1.01, 0.012, -6.2, -0.011, 0.995, 5.4, 0, 0, 1],
  homography: [1.008, 0.01, 4.7, -0.009, 1.004, -8.1, 1.5e-5, -2e-5, 1],
};

/** Near-infrared shows the ground at `warp` of each of its pixels, and with the contrast turned round. */
const shifted = (warp) =>
  syntheticSource(400, 320, { green: ground, nir: (x, y) => 255 - ground(...applyHomography(warp, [x, y])) });

test.each(Object.keys(WARPS))('a known %s is undone to within 0.1 px', async (motion) => {
  const { bands } = await alignBands(shifted(WARPS[motion]), { motion });
  for (const point of [
    [40, 40],
    [360, 40],
    [200, 160],
    [40, 280],
    [360, 280],
  ]) {
    const [x, y] = applyHomography(WARPS[motion], applyHomography(bands[1].warp, point));
    expect(Math.hypot(x - point[0], y - point[1])).toBeLessThan(0.1);
  }
});

test('a band with nothing in common stays as it is', async () => {
  const { bands } = await alignBands(syntheticSource(200, 200, { green: ground, nir: seededRandom(2) }), {});
  expect(bands[1]).toMatchObject({ isAligned: false, offset: [0, 0] });
});

test('import tells of an offset, which can be corrected and put back; and a marked scene cuts into captures', async () => {
  const { api, job } = await startEngine();
  const folder = scratchFolder();
  const path = await writeEnvi(join(folder, 'field.img'), shifted(WARPS.translation));
  expect((await job('scenes/import', { path })).warnings.join()).toContain('nir by 8.6 px');
  const nir = async () => (await api(`layers/${(await api('scenes/1')).layer.id}/pixel?x=200&y=150`))[1];
  const stored = await nir();
  await api('scene-tools/1/alignment', { isCorrected: true }, 'PUT');
  expect(Math.abs((await nir()) - (255 - ground(200, 150)))).toBeLessThan(1);
  await api('scene-tools/1/alignment', { isCorrected: false }, 'PUT');
  expect(await nir()).toBe(stored);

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

describe.skipIf(NO_SHARED)(onRealData('raw MicaSense captures'), () => {
  test('every band comes into register', async () => {
    const out = scratchFolder();
    const { scenes } = await bandsightJson(['align', sharedData('micasense-raw'), '--out', out]);
    expect(readdirSync(out)).toHaveLength(2);
    for (const band of scenes.flatMap(({ bands }) => bands)) expect(band.correlation).toBeGreaterThan(0.7);
  });
});
