import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gradeTargets } from '#main/analysis/grading/grade-targets';
import { BUILT_IN_WEIGHTS } from '#main/shared/grading/grade';
import { mapOutline } from '#main/shared/outline';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, sharedData } from '../../support/shared';
import { decodedCapture } from '../in-memory';
import { HAS_PEERS, record, timeBandsight, timeCall, timePeer } from '../measure';
import { BENCH_TRANSFORM, benchOrthophoto } from '../orthophoto';

describe.skipIf(NO_SHARED)('MUCAD', () => {
  it.each(['grey_green_netir_0', 'netgb_car_0'])('a target of %s', async (name) => {
    const { source, targets } = await decodedCapture(name);
    const grade = () => gradeTargets(source, targets, { weights: BUILT_IN_WEIGHTS, seed: 1 });
    const { ms } = await timeCall(grade, 15);
    const peer = timePeer('grade.py', [sharedData('mucad'), name]);
    record('A target’s grade, 200 patches', name, { ms: ms / targets.length }, peer);
    // The two draw different patches, so they agree only to about half a letter. Ours may also find a worse part.
    for (const [at, { observers }] of peer ? (await grade()).entries() : []) {
      expect(observers.all.score).toBeLessThan(peer.scores[at] + 0.5);
      if (!observers.all.isOfPart) expect(observers.all.score).toBeCloseTo(peer.scores[at], 0);
    }
  });

  it('report', () => {
    const out = join(scratchFolder(), 'report.pdf');
    record(
      '`report`',
      '23 captures, 51 targets',
      timeBandsight(['report', sharedData('mucad'), '--out', out]),
    );
  });
});

it.skipIf(!HAS_PEERS).each(process.env.BENCH_FULL ? [2048, 8192, 24_740] : [2048, 8192])(
  'a target in %i px',
  async (side) => {
    const [east, step, , north] = BENCH_TRANSFORM;
    const coordinates = mapOutline(rectangle(1100, 1100, 40, 60), ([x, y]) => [
      east + step * x,
      north - step * y,
    ]);
    const path = await benchOrthophoto(side);
    const labels = join(scratchFolder(), 'target.geojson');
    writeFileSync(
      labels,
      JSON.stringify({
        type: 'FeatureCollection',
        crs: { type: 'name', properties: { name: 'EPSG:32632' } },
        features: [{ type: 'Feature', properties: {}, geometry: { type: 'MultiPolygon', coordinates } }],
      }),
    );
    const ours = timeBandsight(['grade', path, '--targets', labels, '--json']);
    expect(JSON.parse(ours.stdout).scenes[0].targets[0].grade).toMatch(/[A-F]/);
    record('`grade`, one target', `${side} px, 5 bands`, ours);
  },
);
