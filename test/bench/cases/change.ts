import { expect, it } from 'vitest';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, sharedData } from '../../support/shared';
import { HAS_PEERS, record, timeBandsight } from '../measure';
import { timeOrfeo } from '../orfeo';
import { benchOrthophoto } from '../orthophoto';

it.skipIf(!HAS_PEERS)('two orthophotos of 8192 px', async () => {
  const folder = scratchFolder();
  const before = await benchOrthophoto(8192);
  const after = await benchOrthophoto(8192, 'deflate', true);
  // Orfeo is quickest when it writes no compression, and has room for large blocks.
  const peer = timeOrfeo([
    'MultivariateAlterationDetector',
    ...['-in1', before, '-in2', after, '-out', `${folder}/peer.tif`, '-ram', '1024'],
  ]);
  for (const method of ['default', 'mad']) {
    const args = ['change', before, after, '--method', method, '--out', `${folder}/ours.tif`, '--json'];
    const ours = timeBandsight(args, { repeats: 1 });
    if (method === 'default') expect(JSON.parse(ours.stdout).changes).toHaveLength(16);
    record(`\`change --method ${method} --out\``, 'two of 8192 px, 5 bands', ours, peer);
  }
});

it.skipIf(!HAS_PEERS || !process.env.BENCH_FULL)('two orthophotos of 612 megapixels', async () => {
  const before = await benchOrthophoto(24_740);
  const after = await benchOrthophoto(24_740, 'deflate', true);
  // Memory is at its highest with the most threads.
  const args = ['change', before, after, '--out', `${scratchFolder()}/ours.tif`, '--threads', '8', '--json'];
  const ours = timeBandsight(args, { repeats: 1 });
  record('`change --out --threads 8`', 'two of 24740 px, 5 bands', ours);
  expect(JSON.parse(ours.stdout).changes).toHaveLength(144);
});

it.skipIf(NO_SHARED)('two raw cards', () => {
  const cards = ['early', 'late'].map((name) => sharedData(`cards/garfield/${name}`));
  record('`change`', 'Garfield, 6 and 6 captures', timeBandsight(['change', ...cards]));
});
