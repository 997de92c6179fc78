import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { contextState, greyReader } from '#main/analysis/prediction/context-state';
import { recommend } from '#main/analysis/prediction/recommend';
import { readPredictor } from '#main/features/prediction/read-predictor';
import { featuresFromRows } from '#main/learning/features';
import { expandGrid } from '#main/learning/grid-search';
import { folds } from '#main/learning/splits';
import { kernelMatrix } from '#main/learning/svm';
import { prepareFolds, tuneBoosting, tuneForest, tuneSvr } from '#main/learning/tuning';
import { openSource } from '#main/scenes/open-source';
import find from '#main/scenes/tasks/find';
import { GRID_PRESETS } from '#main/shared/prediction/training-settings';
import { seededRandom } from '#main/shared/random';
import { wholeWindow } from '#main/shared/window';
import { NO_SHARED, sharedData } from '../../support/shared';
import { mucadCopies } from '../inputs';
import { BENCH, input, record, timeBandsight, timeCall, timePeer } from '../measure';

it('grid searches', async () => {
  const random = seededRandom(1);
  const x = Array.from({ length: 682 }, () =>
    Array.from({ length: 46 }, () => (random() - 0.5) * Math.sqrt(12)),
  );
  const y = x.map((row) => 0.02 + 0.01 * Math.sin(row[0] + row[1] * row[2]) + 0.01 * random());
  const path = await input('regression.json', (file) => writeFileSync(file, JSON.stringify({ x, y })));
  const features = featuresFromRows(x);
  const targets = Float32Array.from(y);
  const grids = GRID_PRESETS.standard;
  const prepared = () => prepareFolds(features, folds(682, 5, seededRandom(1)));
  const svrSettings = expandGrid(grids.svr).map((settings) => ({ ...settings, tolerance: 1e-4 }));
  for (const [name, search] of Object.entries({
    svr: () =>
      tuneSvr(kernelMatrix(features, { kind: 'rbf', gamma: 1 / 46 }), targets, svrSettings, prepared()),
    forest: () => tuneForest(targets, expandGrid(grids.forest), prepared(), 1),
    boosting: () => tuneBoosting(targets, expandGrid(grids.boosting), prepared()),
  })) {
    record(
      `Five-fold grid, ${name}`,
      'synthetic 682 x 46, one core each',
      await timeCall(search, 3),
      timePeer('prediction.py', [name, path]),
    );
  }
});

describe.skipIf(NO_SHARED)('MUCAD', () => {
  const firstCapture = async () =>
    openSource((await find.run({ imagery: sharedData('mucad') }, () => {})).scenes[0].source);
  const model = join(BENCH, 'bench.bsmodel');

  it('context state', async () => {
    const source = await firstCapture();
    const window = wholeWindow(source.info);
    const grey = await (await greyReader(source, 'vis'))(window);
    const peer = timePeer('prediction.py', ['context', sharedData('mucad/captures/grass_0_vis.png')]);
    record(
      'Context state',
      '512 px, decoded',
      await timeCall(() => contextState(async () => grey, window), 41),
      peer,
    );
  });

  it('train and recommend', async () => {
    const args = ['train', await mucadCopies(853), '--define', 'nets=net2d,net3d', '--out', model];
    record('`train`', '853 captures, 72 models, cross-validated', timeBandsight(args, { repeats: 1 }));
    const source = await firstCapture();
    const predictor = await readPredictor(model);
    record(
      'A recommendation',
      '512 px, from seven PNGs, model loaded',
      await timeCall(() => recommend(source, predictor, 0, 'ranker'), 21),
    );
    const planes = await source.read(wholeWindow(source.info), 0, [...source.info.bands.keys()]);
    const decoded = {
      info: source.info,
      read: async (_window, _level, bands) => bands.map((band) => planes[band].slice()),
    };
    record(
      'A recommendation',
      '512 px, decoded, model loaded',
      await timeCall(() => recommend(decoded, predictor, 0, 'ranker'), 21),
    );
  });
});
