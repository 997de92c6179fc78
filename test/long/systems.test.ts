import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { centreMisses } from '../support/centres';
import { scratchFolder } from '../support/scratch';

const SYSTEMS = 200;
const PEERS = resolve(process.env.BANDSIGHT_PEERS ?? '.bench/peers');

test('EPSG systems drawn at random lie where GDAL puts them, or have no position', async () => {
  const folder = scratchFolder();
  execFileSync(
    join(PEERS, 'bin/python'),
    ['test/long/draw_systems.py', folder, String(SYSTEMS), process.env.SEED ?? '3'],
    { env: { ...process.env, PROJ_DATA: join(PEERS, 'share/proj') }, stdio: 'pipe' },
  );
  const misses = await centreMisses(folder);
  const placed = misses.filter(({ metres }) => metres !== null);
  const counts = ['coded.tif', 'envi.img', 'spelt.tif'].map((form) => ({
    form,
    near: placed.filter(({ file, metres }) => file.endsWith(form) && metres <= 5).length,
  }));
  const failing = misses.filter(
    ({ file, metres }) => !file.includes('spelt') && !(metres !== null && metres <= 5),
  );
  const asBoth = SYSTEMS - new Set(failing.map(({ file }) => Number.parseInt(file, 10))).size;
  console.log({ counts, asBoth, unplaced: misses.filter(({ metres }) => metres === null) });
  expect(placed.filter(({ metres }) => !(metres <= 5))).toEqual([]);
  expect(asBoth).toBeGreaterThanOrEqual(0.95 * SYSTEMS);
});
