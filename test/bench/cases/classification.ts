import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { CLI } from '../../support/cli';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, sharedData } from '../../support/shared';
import { HAS_PEERS, input, record, timeBandsight, timePeer, timeProcess } from '../measure';
import { timeOrfeo } from '../orfeo';
import { BENCH_TRANSFORM, benchMosaic, benchOrthophoto, coverAt } from '../orthophoto';

const FULL = Boolean(process.env.BENCH_FULL);
const MOSAIC = 'MUCAD mosaic, 8192 px, 5 bands';
/** The process fails if it asks for more than 1 GiB. */
const MEMORY_CAP = `--data=${2 ** 30}`;
const RULES = ['1: nir < 600', '2: nir > 3 * red', '3: red > 1900', '4: nir > 2000', '5: red > 0'];
const ORFEO_RULES = 'im1b5 < 600 ? 1 : im1b5 > 3 * im1b3 ? 2 : im1b3 > 1900 ? 3 : im1b5 > 2000 ? 4 : 5';
const LEARNERS = {
  ml: ['bayes'],
  forest: ['rf', '-classifier.rf.nbtrees', '10', '-classifier.rf.max', '20'],
  ann: ['ann', '-classifier.ann.sizes', '16'],
  svm: ['libsvm'],
};

/** A square of 40 px in each of 36 fields. */
const polygons = () =>
  input('orthophoto-training.geojson', (path) => {
    const [east, gsd, , north] = BENCH_TRANSFORM;
    const features = Array.from({ length: 36 }, (_, at) => {
      const x = 100 + 256 * (at % 6);
      const y = 100 + 256 * Math.floor(at / 6);
      const coordinates = rectangle(east + x * gsd, north - (y + 40) * gsd, 40 * gsd, 40 * gsd)[0];
      return {
        type: 'Feature',
        properties: { code: 1 + coverAt(x, y) },
        geometry: { type: 'Polygon', coordinates },
      };
    });
    const crs = { type: 'name', properties: { name: 'urn:ogc:def:crs:EPSG::32632' } };
    writeFileSync(path, JSON.stringify({ type: 'FeatureCollection', crs, features }));
  });

function peerOf(method, scene, training, folder) {
  const out = `${folder}/peer.tif`;
  const model = `${folder}/model`;
  const packed = `${out}?&gdal:co:COMPRESS=DEFLATE&gdal:co:TILED=YES`;
  if (method === 'md' || method === 'sam') return timePeer('classify.py', [method, scene, training, out]);
  if (method === 'rules')
    return timeOrfeo(['BandMath', '-il', scene, '-exp', ORFEO_RULES, '-out', packed, 'uint8']);
  if (method === 'pca')
    return timeOrfeo(['DimensionalityReduction', '-in', scene, '-method', 'pca', '-out', packed]);
  if (method === 'objects')
    return timeOrfeo(['MeanShiftSmoothing', '-in', scene, '-maxiter', '4', '-ranger', '200', '-fout', out]);
  if (!LEARNERS[method]) return undefined;
  return timeOrfeo(
    [
      'TrainImagesClassifier',
      '-io.il',
      scene,
      '-io.vd',
      training,
      '-sample.vfn',
      'code',
      '-io.out',
      model,
      '-classifier',
      ...LEARNERS[method],
    ],
    ['ImageClassifier', '-in', scene, '-model', model, '-out', packed, 'uint8'],
  );
}

const METHODS = ['md', 'sam', 'ml', 'rules', 'pca', 'forest', 'ann', 'svm', 'isodata', 'objects', 'cnn'];
/** Orfeo takes many minutes over these at 8192 px, so they meet it on a smaller scene. */
const SLOWEST_PEERS = ['objects', 'svm'];
const QUICK_PEERS = ['md', 'sam', 'rules'];

function measure(method, name, { scene, training }, hasPeer) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'rules.txt'), RULES.join('\n'));
  const untrained = { rules: ['--rules', join(folder, 'rules.txt')], isodata: [] };
  const given = untrained[method] ?? ['--training', training, '--field', 'code'];
  const command = method === 'pca' ? ['pca', scene] : ['classify', scene, '--method', method, ...given];
  const args = [MEMORY_CAP, process.execPath, CLI, ...command, '--out', join(folder, 'ours.tif')];
  record(
    method === 'pca' ? '`pca`' : `\`classify\`, ${method}`,
    name,
    timeProcess('prlimit', args, { repeats: hasPeer ? 3 : 1 }),
    hasPeer ? peerOf(method, scene, training, folder) : undefined,
  );
}

const synthetic = async (side) => ({ scene: await benchOrthophoto(side), training: await polygons() });

describe.skipIf(!HAS_PEERS)('land cover', () => {
  it.each(SLOWEST_PEERS)('2048 px: %s', async (method) =>
    measure(method, '2048 px, 5 bands', await synthetic(2048), true),
  );

  it.skipIf(NO_SHARED).each(METHODS)('mosaic: %s', async (method) => {
    const hasPeer = FULL ? !SLOWEST_PEERS.includes(method) : QUICK_PEERS.includes(method);
    measure(method, MOSAIC, await benchMosaic(), hasPeer);
  });

  it.skipIf(NO_SHARED)('mosaic: only read', async () => {
    const { scene } = await benchMosaic();
    record('`info`', MOSAIC, timeBandsight(['info', scene]), timePeer('raster.py', ['read', scene]));
  });

  it.runIf(FULL).each(METHODS)('612 megapixels: %s', async (method) =>
    measure(method, '24740 px, 5 bands', await synthetic(24_740), false),
  );
});

it.skipIf(NO_SHARED)('alignment', async () => {
  const names = [1, 2, 3, 4, 5].map((band) => `IMG_0000_${band}.tif`);
  const capture = await input('micasense-capture', (folder) => {
    mkdirSync(folder);
    for (const name of names) symlinkSync(sharedData(`micasense-raw/${name}`), join(folder, name));
  });
  const out = join(scratchFolder(), 'aligned.tif');
  record(
    '`align`',
    'A raw MicaSense capture',
    timeBandsight(['align', capture, '--out', out]),
    timePeer('align.py', [out, ...names.map((name) => join(capture, name))]),
  );
});
