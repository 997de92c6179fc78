import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { openRasterFile } from '#main/formats/raster-file';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { levelToFit, sizeAtLevel } from '#main/shared/window';
import { startEngine } from '../../support/engine';
import { scratchFolder } from '../../support/scratch';
import { HAS_PEERS, record, timeBandsight, timeCall, timePeer } from '../measure';
import { benchOrthophoto } from '../orthophoto';
import { peakMegabytes } from '../screen';

const MORE = [
  [8192, 'lzw'],
  [8192, 'striped'],
  [24_740, 'deflate'],
];
const once = async (run) => {
  const start = performance.now();
  await run();
  return { ms: performance.now() - start };
};

describe.skipIf(!HAS_PEERS).each([[8192, 'deflate'], ...(process.env.BENCH_FULL ? MORE : [])])(
  '%i px, %s',
  (side, layout) => {
    const name = `${side} px, 5 bands, ${layout}`;

    it('reads every pixel', async () => {
      const path = await benchOrthophoto(side, layout);
      record('`info`', name, timeBandsight(['info', path]), timePeer('raster.py', ['read', path]));
    });

    it('shows the map', async () => {
      const path = await benchOrthophoto(side, layout);
      const { engine, app, api, job } = await startEngine(new ThreadRunner());
      await job('scenes/import', { path });
      const tile = async (layer, level, x, y) =>
        (
          await app.request(`/api/layers/${layer.id}/tile?level=${level}&x=${x}&y=${y}&bands=2,1,0`)
        ).arrayBuffer();
      const start = performance.now();
      const { layer: draft } = await api('scenes/1');
      await api(`layers/${draft.id}/histograms?bands=2,1,0`);
      await tile(draft, levelToFit(draft, 512), 0, 0);
      record('First tile of the whole scene, no overviews', name, { ms: performance.now() - start });
      await engine.jobs.settled();
      const ready = { ms: performance.now() - start, mb: peakMegabytes(process.pid) };
      // A striped file is then copied into tiles, by a second job.
      await api('scenes/1');
      await engine.jobs.settled();
      const { layer } = await api('scenes/1');
      const times = [];
      for (let at = 0; at < 200; at++) {
        const across = Math.ceil(sizeAtLevel(layer, at % 4).width / 512);
        times.push((await once(() => tile(layer, at % 4, (at >> 2) % across, (at * 7) % across))).ms);
      }
      record(
        'Zoomable at every level',
        name,
        ready,
        timePeer('raster.py', ['cog', path, join(scratchFolder(), 'cog.tif')]),
      );
      record('A tile, 95th percentile', name, { ms: times.sort((a, b) => a - b)[190] });
    });
  },
);

it('a spectrum', async () => {
  const path = join(scratchFolder(), 'cube');
  writeFileSync(path, '');
  truncateSync(path, 2 ** 31);
  writeFileSync(
    `${path}.hdr`,
    'ENVI\nsamples = 2048\nlines = 2048\nbands = 256\ndata type = 12\ninterleave = bsq',
  );
  let x = 0;
  const read = async () =>
    (await openRasterFile(path)).read({ x: ++x, y: 99 * x, width: 1, height: 1 }, 0, [...Array(256).keys()]);
  record("A pixel's spectrum", '2 GB of 256 bands, BSQ, a sparse file', await timeCall(read));
});
