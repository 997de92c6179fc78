import { describe, it } from 'vitest';
import { INSTRUCTION_SETS, selectInstructionSet } from '#main/kernels/addon';
import { visibilityKernels } from '#main/kernels/visibility';
import { planeOf } from '../../support/rasters';
import { NO_SHARED } from '../../support/shared';
import { mucadCopies } from '../inputs';
import { record, timeBandsight, timeCall, timePeer } from '../measure';

describe.skipIf(NO_SHARED)('commands', () => {
  it('tvi', async () => {
    const flight = await mucadCopies(230);
    record('`tvi`', '230 captures', timeBandsight(['tvi', flight, '--json']), timePeer('tvi.py', [flight]));
  });

  it('start', async () => {
    record('`--help`', '', timeBandsight(['--help'], { repeats: 9 }));
    record(
      '`info`',
      '1 picture',
      timeBandsight(['info', `${await mucadCopies(1)}/captures/grass_0_nir.png`], { repeats: 9 }),
    );
  });
});

it('TVI map', async () => {
  const plane = planeOf(512, 512, (x, y) => (x * y) % 251);
  const out = new Float32Array(plane.length);
  for (const side of [21, 151]) {
    const peer = timePeer('tvi_map.py', [side]);
    for (const set of INSTRUCTION_SETS.slice(-2)) {
      selectInstructionSet(set);
      const ours = await timeCall(() => {
        for (let band = 0; band < 6; band++)
          visibilityKernels.tviMap(plane, 512, 512, 0, 255, (side - 1) / 2, out);
      });
      record(`TVI map kernel, ${set}`, `512 px, 6 bands, ${side} px window`, ours, peer);
    }
  }
});
