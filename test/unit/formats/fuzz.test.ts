import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readLibrary } from '#main/formats/spectra/read-library';
import { describeClip, readClip } from '#main/formats/video/read-clip';
import { georeference } from '#main/raster/georeference';
import { readLabels } from '#main/raster/read-labels';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { userMessage } from '#main/shared/input-error';
import { seededRandom } from '#main/shared/random';
import { intersect, sizeAtLevel, wholeWindow } from '#main/shared/window';
import * as seeds from '../../support/fuzz-seeds';
import { mutate } from '../../support/mutate';
import { scratchFolder } from '../../support/scratch';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const RUNS = 2 * Number(process.env.PROPERTY_RUNS ?? 40);
/** Checked only in a long run, since it depends on the machine. */
const SLOWEST_MS = 20_000;

async function readRaster(path) {
  const source = await openSource(describeFile(path));
  georeference(source.info);
  for (const level of [0, 1]) {
    const window = intersect(wholeWindow(sizeAtLevel(source.info, level)), {
      x: 0,
      y: 0,
      width: 64,
      height: 64,
    });
    await source.read(window, level, [...source.info.bands.keys()].slice(0, 8));
  }
  return source.info;
}

const readOutlines = (labelsPath) => readLabels({ labelsPath, palettePath: null, name: 'a' }, seeds.PLACED);

async function readFrames(path) {
  for await (const { width, height, levels } of readClip(await describeClip(path)))
    expect(levels).toHaveLength(width * height);
}

// test/long/long.mjs runs each of these by its name.
test.each([
  ['TIFF', seeds.tiffSeeds, readRaster],
  ['ENVI', seeds.enviSeeds, readRaster],
  ['PNG', seeds.pngSeeds, readRaster],
  ['Shapefile', seeds.shapefileSeeds, readOutlines],
  ['GeoPackage', seeds.geoPackageSeeds, readOutlines],
  ['KML and JSON', seeds.textOutlineSeeds, readOutlines],
  ['tables', seeds.tableSeeds, readLibrary],
  ['Y4M', seeds.y4mSeeds, readFrames],
  ['radiometric JPEG', seeds.radiometricSeeds, readRaster],
])('%s: a mutated file is read, or refused as bad input by its name', async (parser, makeSeeds, read) => {
  const random = seededRandom(SEED);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const root = scratchFolder();
  let count = 0;
  /** Each input gets a new folder, so that no cache answers for it. */
  async function attempt(files) {
    const folder = join(root, String(count++));
    mkdirSync(folder);
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const started = performance.now();
    const error = await read(join(folder, Object.keys(files)[0])).then(
      () => null,
      (fault) => fault,
    );
    const about = `input ${count} of FUZZ_SEED=${SEED}: ${error?.stack}`;
    if (error) expect(userMessage(error) ?? '', about).toContain(folder);
    if (SECONDS) expect(performance.now() - started, about).toBeLessThan(SLOWEST_MS);
    rmSync(folder, { recursive: true });
    return error;
  }
  const sound = await makeSeeds();
  for (const files of sound) expect(await attempt(files)).toBeNull();

  const outcomes = { read: 0, refused: 0 };
  const end = Date.now() + 1000 * SECONDS;
  while (SECONDS ? Date.now() < end : count < RUNS) {
    const files = pick(sound);
    const name = pick(Object.keys(files));
    outcomes[
      (await attempt({ ...files, [name]: mutate(Buffer.from(files[name]), random) })) ? 'refused' : 'read'
    ]++;
  }
  if (SECONDS) console.log(parser, outcomes);
  // Otherwise the mutations never reach past the first check, or never matter.
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(0);
});
