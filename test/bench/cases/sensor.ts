import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { GRIDS } from '#main/analysis/sensor/classifiers';
import { equidistant } from '#main/analysis/sensor/constraints';
import { prepareDesign } from '#main/analysis/sensor/design-problem';
import { selectChannels } from '#main/analysis/sensor/selection';
import { readLibrary } from '#main/formats/spectra/read-library';
import { allRows } from '#main/learning/features';
import { DEFAULT_DESIGN } from '#main/shared/sensor/sensor';
import { libraryCsv, madeUpLibrary } from '../../support/spectra';
import { BENCH, input, record, timeBandsight, timeCall, timePeer } from '../measure';

const SIZE = 'synthetic, 2,366 spectra, 8 classes, 12 of 52 filters';

it('sensor design at the paper’s size', async () => {
  const path = await input('spectra-2366.csv', (file) =>
    writeFileSync(file, libraryCsv(madeUpLibrary({ count: 2366, depth: 0.025 }))),
  );
  const { problem, splits, otherBlocking } = prepareDesign((await readLibrary(path)).library, DEFAULT_DESIGN);
  const select = (rows) => selectChannels(problem, 'mahalanobis', rows);
  record('Select channels by Mahalanobis', SIZE, await timeCall(() => select(allRows(2366))));

  const forPeer = join(BENCH, 'sensor-folds.json');
  const plain = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value);
  const sameWork = {
    blocked: problem.responses,
    unblocked: otherBlocking,
    classes: problem.labels.classes,
    folds: splits.map((split) => ({ ...split, channels: select(split.train) })),
    equidistant: Array.from({ length: 12 }, (_, at) => equidistant(52, at + 1)),
    grid: GRIDS.svm,
  };
  writeFileSync(forPeer, JSON.stringify(sameWork, plain));
  const ours = timeBandsight(['sensor', 'select', path, '--json'], { repeats: 1 });
  const peer = timePeer('sensor.py', [forPeer]);
  record('Sensor design: the whole command, against the peer’s grid and curve', SIZE, ours, peer);
  const { bySetting } = JSON.parse(ours.stdout).judgement.contenders[0];
  for (const [at, accuracy] of peer?.bySetting.entries() ?? []) {
    if (!bySetting[at].capped) expect(bySetting[at].mean).toBeCloseTo(accuracy, 2);
  }
});
