import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, it, onTestFinished } from 'vitest';
import which from 'which';
import { writeCard } from '#main/features/flights/write-card';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { Work } from '#main/runtime/work';
import { SAMPLE_CARD } from '#main/sample/card-plan';
import { levelToFit } from '#main/shared/window';
import { startHost } from '../../support/host';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, sharedData } from '../../support/shared';
import { input, record, timeBandsight, timeProcess } from '../measure';
import { peakMegabytes } from '../screen';

/** COLMAP's sparse reconstruction on the CPU, from one band, with the GPS tags and one shared lens. */
function timeColmap(card, pattern, lens) {
  if (!which.sync('colmap', { nothrow: true })) return undefined;
  const folder = scratchFolder();
  const [pictures, sparse] = ['pictures', 'sparse'].map((name) => join(folder, name));
  for (const made of [pictures, sparse]) mkdirSync(made);
  for (const file of readdirSync(card, { recursive: true }).filter((name) => pattern.test(name)))
    copyFileSync(join(card, file), join(pictures, basename(file)));
  const steps = {
    feature_extractor: {
      image_path: pictures,
      'ImageReader.single_camera': 1,
      'ImageReader.camera_model': lens,
      'SiftExtraction.use_gpu': 0,
      'SiftExtraction.max_image_size': 2000,
      'SiftExtraction.max_num_features': 4096,
    },
    exhaustive_matcher: { 'SiftMatching.use_gpu': 0 },
    mapper: { image_path: pictures, output_path: sparse },
  };
  const times = Object.entries(steps).map(([step, options]) => {
    const flags = Object.entries({ database_path: join(folder, 'colmap.db'), ...options });
    return timeProcess('colmap', [step, ...flags.flatMap(([name, value]) => [`--${name}`, `${value}`])], {
      repeats: 1,
    });
  });
  return { name: 'COLMAP, sparse, CPU time', ms: times.reduce((sum, { cpuMs }) => sum + cpuMs, 0) };
}

describe.skipIf(NO_SHARED).each([
  ['brighton', '18 pictures of 9 megapixels', /\.JPG$/, 'SIMPLE_RADIAL'],
  ['garfield', '12 captures of 4 bands', /_GRE\.TIF$/, 'RADIAL_FISHEYE'],
])('%s', (card, name, pattern, lens) => {
  const folder = sharedData(`cards/${card}`);
  it('is placed', () => {
    const { cpuMs, mb } = timeBandsight(['place', folder]);
    record('`place`, CPU time', name, { ms: cpuMs, mb }, timeColmap(folder, pattern, lens));
  });
  it('is joined', () =>
    record(
      '`mosaic`',
      name,
      timeBandsight(['mosaic', folder, '--out', join(scratchFolder(), 'mosaic.tif')]),
    ));
});

/** The larger cards take 12 and 25 GB. */
const SURVEYS = process.env.BENCH_FULL
  ? [
      [25, 40],
      [40, 50],
    ]
  : [[8, 12]];

describe.each(SURVEYS)('a synthetic card of %i lines of %i', (lines, perLine) => {
  const name = `${lines * perLine} synthetic captures, 5 bands of 1280 x 960 px`;
  const card = () =>
    input(`raw-card-${lines}x${perLine}`, async (folder) => {
      const runner = new ThreadRunner();
      await writeCard(
        folder,
        { ...SAMPLE_CARD, lines, perLine, width: 1280, heightM: 60, reliefM: 2 },
        new Work(runner),
      );
      await runner.close();
    });

  it('is placed', async () =>
    record('`place`', name, timeBandsight(['place', await card()], { repeats: 1 })));

  it('goes from the card to the map', async () => {
    const path = await card();
    const host = await startHost(scratchFolder(), ['--threads', '2']);
    onTestFinished(() => host.stop());
    await host.settled();
    const start = performance.now();
    await host.api('scenes/import', { path });
    let arrival = await host.api('flights/arrival');
    for (; !arrival.chart && !arrival.flightId; arrival = await host.api('flights/arrival')) await sleep(100);
    record('Footprints of a card', name, { ms: performance.now() - start });
    await host.settled();
    const { mosaic } = await host.api(`flights/${(await host.api('flights/arrival')).flightId}/map`);
    await host.api(`layers/${mosaic.id}/histograms?bands=0,1,2`);
    await host.api(`layers/${mosaic.id}/tile?level=${levelToFit(mosaic, 512)}&x=0&y=0&bands=0,1,2`);
    record('A card calibrated, placed and on the map', name, {
      ms: performance.now() - start,
      mb: peakMegabytes(host.pid),
    });
  });
});
