import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { CLI } from '../../support/cli';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, sharedData } from '../../support/shared';
import { HAS_PEERS, input, record, timeBandsight, timePeer, timeProcess } from '../measure';
import { timeOrfeo } from '../orfeo';
import { BENCH_TRANSFORM, benchOrthophoto, coverAt } from '../orthophoto';

const FULL = Boolean(process.env.BENCH_FULL);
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

// Orfeo takes minutes on most methods, so at 8192 px it runs only with BENCH_FULL, and never at 612 megapixels.
describe.skipIf(!HAS_PEERS).each([2048, 8192, ...(FULL ? [24_740] : [])])('%i px', (side) => {
  it.each(['md', 'sam', 'ml', 'rules', 'pca', 'forest', 'ann', 'svm', 'isodata', 'objects', 'cnn'])(
    '%s',
    async (method) => {
      const scene = await benchOrthophoto(side);
      const training = await polygons();
      const folder = scratchFolder();
      writeFileSync(join(folder, 'rules.txt'), RULES.join('\n'));
      const given = { rules: ['--rules', join(folder, 'rules.txt')], isodata: [] }[method] ?? [
        '--training',
        training,
        '--field',
        'code',
      ];
      const command = method === 'pca' ? ['pca', scene] : ['classify', scene, '--method', method, ...given];
      const hasPeer =
        side === 2048
          ? method === 'objects' || method === 'svm'
          : side === 8192 &&
            method !== 'objects' &&
            method !== 'svm' &&
            (FULL || ['md', 'sam', 'rules'].includes(method));
      if (side === 2048 && !hasPeer) return;
      record(
        method === 'pca' ? '`pca`' : `\`classify\`, ${method}`,
        `${side} px, 5 bands`,
        timeProcess(
          'prlimit',
          [MEMORY_CAP, process.execPath, CLI, ...command, '--out', join(folder, 'ours.tif')],
          { repeats: 1 },
        ),
        hasPeer ? peerOf(method, scene, training, folder) : undefined,
      );
    },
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
