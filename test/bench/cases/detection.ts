import { describe, it } from 'vitest';
import { fitDetector } from '#main/analysis/detection/fit-detector';
import { scoreMap } from '#main/analysis/detection/score-map';
import { DEFAULT_DETECTOR, DETECTORS } from '#main/shared/detection/detection';
import { wholeWindow } from '#main/shared/window';
import { NO_SHARED, sharedData } from '../../support/shared';
import { decodedCapture } from '../in-memory';
import { HAS_PEERS, record, timeBandsight, timeCall, timePeer } from '../measure';
import { benchOrthophoto } from '../orthophoto';
import { benchPictures } from '../pictures';

const CAPTURE = 'grey_green_netir_0';
const SIX = ['blue', 'green', 'red', 'eir', 'nir', 'lwir'];

describe.skipIf(NO_SHARED)('MUCAD', () => {
  it.each([
    ['rx', SIX],
    ['local-rx', SIX],
    ['default', SIX],
    ['default', null],
  ])('%s on %j', async (method, bands) => {
    const { source } = await decodedCapture(CAPTURE);
    const ours = await timeCall(async () => {
      const detector = await fitDetector(source, { ...DEFAULT_DETECTOR, method, bands });
      await scoreMap(source, detector).read(wholeWindow(source.info), 0, [0]);
    }, 21);
    // The peer's local RX takes about a minute.
    const hasPeer = method === 'rx' || (method === 'local-rx' && process.env.BENCH_FULL);
    const peer = hasPeer ? timePeer('rx.py', [sharedData(`mucad/captures/${CAPTURE}`), method]) : undefined;
    record(
      `${DETECTORS[method]} detector, fit and score`,
      `512 px, 6 bands${bands ? '' : ' and VIS'}`,
      ours,
      peer,
    );
  });

  it('detect', () => {
    record('`detect`', '23 captures', timeBandsight(['detect', sharedData('mucad'), '--json']));
  });
});

function recordCpuOfEach(each, name, path, count) {
  const { cpuMs, mb } = timeBandsight(['detect', path, '--json']);
  record(`\`detect\`, CPU time for each ${each}`, name, { ms: cpuMs / count, mb });
}

it.skipIf(NO_SHARED)('a raw card, to its short list', () => {
  recordCpuOfEach('capture', 'Garfield: 12 raw captures, with placing', sharedData('cards/garfield'), 12);
});

it.each([1, 20])('%i pictures of 20 megapixels', async (count) => {
  recordCpuOfEach('picture', `JPEGs of 20 megapixels: ${count}`, await benchPictures(count), count);
});

it.skipIf(!HAS_PEERS).each(process.env.BENCH_FULL ? [8192, 24_740] : [8192])(
  'orthophoto of %i px',
  async (side) => {
    const path = await benchOrthophoto(side);
    record('`detect`', `${side} px, 5 bands`, timeBandsight(['detect', path, '--json'], { repeats: 1 }));
  },
);
