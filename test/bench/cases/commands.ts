import { join } from 'node:path';
import { describe, it } from 'vitest';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, sharedData } from '../../support/shared';
import { mucadCopies } from '../inputs';
import { HAS_PEERS, input, PEERS, record, runPython, timeBandsight, timePeer, timeProcess } from '../measure';
import { benchOrthophoto } from '../orthophoto';
import { writeGridOfTargets } from '../targets';

// Shapes of file that nothing was tuned on.
const SHAPES = {
  '3 bands, uint8, striped, 6001 x 4003 px': '6001 4003 3 uint8 COMPRESS=LZW',
  '10 bands, float32, by band, 3001 x 2503 px': '3001 2503 10 float32 TILED=YES INTERLEAVE=BAND',
  '256 bands, uint16, by pixel, 701 x 613 px': '701 613 256 uint16',
};
const once = (args, env = {}) => timeBandsight(args, { repeats: 1, env });

const rasterOf = (shape) =>
  input(`variety-${shape.replace(/\W+/g, '-')}.tif`, (path) =>
    runPython('make_variety.py', [path, ...shape.split(' ')]),
  );

const gdalStatistics = (scene) => ({
  name: 'gdalinfo -stats',
  ...timeProcess(join(PEERS, 'bin/gdalinfo'), ['-stats', scene], {
    repeats: 1,
    env: { GDAL_PAM_ENABLED: 'NO', GDAL_NUM_THREADS: '2', PROJ_DATA: join(PEERS, 'share/proj') },
  }),
});

it.skipIf(NO_SHARED)('start', () => {
  record('`--help`', '', timeBandsight(['--help'], { repeats: 7 }));
  record(
    '`info`',
    'A 250 px GeoTIFF',
    timeBandsight(['info', sharedData('landsat-chiapas/LE70220492002106EDC00_stack.gtif')], { repeats: 7 }),
  );
});

it.skipIf(!HAS_PEERS).each(Object.keys(SHAPES))('%s', async (name) => {
  const scene = await rasterOf(SHAPES[name]);
  const folder = scratchFolder();
  const out = join(folder, 'out.tif');
  const map = join(folder, 'map.tif');
  const targets = ['--targets', writeGridOfTargets(join(folder, 'targets.json'), 20, 5, 120)];
  record('`info`', name, once(['info', scene]), gdalStatistics(scene));
  record(
    '`calc`',
    name,
    once(['calc', scene, '--expr', '(b1 - b2) / (b1 + b2)', '--out', out]),
    timePeer('band_maths.py', [scene, out]),
  );
  record('`tvi`, 20 targets', name, once(['tvi', scene, ...targets]));
  record('`grade`, 20 targets', name, once(['grade', scene, ...targets]));
  record('`detect`', name, once(['detect', scene, '--out', out]));
  record('`pca`, 3 components', name, once(['pca', scene, '--components', '3', '--out', out]));
  record('`classify`, isodata', name, once(['classify', scene, '--method', 'isodata', '--out', map]));
  if (!name.startsWith('3 ')) return;
  record('`assess`', name, once(['assess', map, '--reference', map]));
  record('`cut`, 20 targets', name, once(['cut', scene, ...targets, '--out', join(folder, 'cut')]));
});

describe.skipIf(!HAS_PEERS)('orthophoto', () => {
  it.each(process.env.BENCH_FULL ? [500, 5000] : [500])('%i targets', async (count) => {
    const marked = [
      await benchOrthophoto(8192),
      '--targets',
      writeGridOfTargets(join(scratchFolder(), 'targets.json'), count, 71, 113),
    ];
    for (const command of ['tvi', 'grade'])
      record(`\`${command}\`, ${count} targets`, '8192 px, 5 bands', once([command, ...marked]));
  });

  it.each(['baseline', 'avx2', 'avx512'])('%s', async (isa) => {
    const { INSTRUCTION_SETS } = await import('#main/kernels/addon');
    if (!INSTRUCTION_SETS.includes(isa)) return;
    const args = ['detect', await benchOrthophoto(2048), '--out', join(scratchFolder(), 'out.tif')];
    record(`\`detect\`, ${isa}`, '2048 px, 5 bands', once(args, { BANDSIGHT_ISA: isa }));
  });
});

it.skipIf(NO_SHARED || !process.env.BENCH_FULL)('10,000 captures', async () =>
  record('`tvi`', '10,000 captures', once(['tvi', await mucadCopies(10_000)])),
);
