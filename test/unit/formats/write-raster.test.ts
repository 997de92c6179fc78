import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openRasterFile } from '#main/formats/raster-file';
import { inlineRunner } from '#main/runtime/task';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import { writeRaster } from '#main/scenes/write-raster';
import { blocksOf, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { writeEnvi } from '../../support/envi';
import { syntheticSource } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const work = new Work(inlineRunner);
const speckled = (band) => (x, y) =>
  (x * 7 + y * 3 + band) % 11 === 0 ? Number.NaN : (x * x + 5 * y + band) % 120;
const scene = (width, height) =>
  syntheticSource(width, height, { red: speckled(0), '<b>&amp;': speckled(1) });

async function written(folder, source, options = {}, header = '') {
  const input = await writeEnvi(join(folder, `in${readdirSync(folder).length}`), source, { header });
  const result = await writeRaster(describeFile(input), `${input}.tif`, options, work);
  return { ...result, input, path: `${input}.tif` };
}

test('what is written is read back, in any type, tiling and block size', async () => {
  const folder = scratchFolder();
  const side = fc.integer({ min: 1, max: 90 });
  const options = fc.record({
    sampleType: fc.constantFrom('uint8', 'int8', 'uint16', 'int16', 'uint32', 'int32', 'float32'),
    compress: fc.boolean(),
    tileSide: fc.constantFrom(16, 32, 256),
  });
  await fc.assert(
    fc.asyncProperty(
      side,
      side,
      options,
      fc.integer({ min: 7, max: 90 }),
      fc.nat(3),
      async (width, height, chosen, block, level) => {
        const source = scene(width, height);
        const read = await openRasterFile((await written(folder, source, chosen)).path);
        for (const window of blocksOf(wholeWindow(sizeAtLevel(source.info, level)), {
          width: block,
          height: block + 3,
        })) {
          expect(await read.read(window, level, [1, 0])).toEqual(await source.read(window, level, [1, 0]));
        }
      },
    ),
  );
});

test('keeps the place, names, wavelengths and scale, and stores overviews', async () => {
  const header =
    'map info = {UTM, 1, 1, 500000, 5300000, 0.5, 0.5, 32, North, WGS-84, rotation=30}\nwavelength = {0.668, 0.842}\nfwhm = {0.01, 0.05}\nbbl = {1, 0}\ndata gain values = {0.5, 2}';
  const source = scene(75, 41);
  const { input, path } = await written(scratchFolder(), source, { overviews: 'mean', tileSide: 16 }, header);
  const before = await openRasterFile(input);
  const after = await openRasterFile(path);
  expect(after.info).toMatchObject({
    epsg: 32632,
    transform: before.info.transform,
    bands: before.info.bands,
    hasOverviews: true,
  });
  expect(after.info.bands[1]).toMatchObject({
    name: '<b>&amp;',
    wavelengthNm: 842,
    widthNm: 50,
    bad: true,
    scale: 2,
  });
  const window = wholeWindow(sizeAtLevel(source.info, 3));
  expect(await after.read(window, 3, [0])).toEqual(await source.read(window, 3, [0]));
});

test('a class map has its names, its counts, and overviews without invented classes', async () => {
  const classes = [
    { code: 0, name: 'a<b', colour: '#ff0000' },
    { code: 4, name: 'wood', colour: '#00ff00' },
  ];
  const options = { sampleType: 'uint8', classes, overviews: 'nearest', countedValues: 5, tileSide: 16 };
  const { path, counts } = await written(
    scratchFolder(),
    syntheticSource(60, 50, { class: (x) => (x % 3 ? 4 : 0) }),
    options,
  );
  expect(counts).toEqual([[1000, 0, 0, 0, 2000]]);
  expect(readFileSync(`${path}.aux.xml`, 'utf8')).toContain('<Category>a&lt;b</Category>');
  const [coarse] = await (await openRasterFile(path)).read({ x: 0, y: 0, width: 15, height: 13 }, 2, [0]);
  expect(new Set(coarse)).toEqual(new Set([0, 4]));
});

test('never overwrites its input, and leaves nothing when cancelled', async () => {
  const folder = scratchFolder();
  const { path } = await written(folder, scene(40, 40));
  await expect(writeRaster(describeFile(path), path, {}, work)).rejects.toThrow('one of the inputs');
  const stop = new AbortController();
  const observer = { progress: (share) => share > 0 && stop.abort(), message() {}, warn() {} };
  const out = join(folder, 'out.tif');
  await expect(
    writeRaster(
      describeFile(path),
      out,
      { overviews: 'mean', tileSide: 16 },
      new Work(inlineRunner, observer, stop.signal),
    ),
  ).rejects.toThrow();
  expect(existsSync(out) || readdirSync(folder).some((name) => name.endsWith('.partial'))).toBe(false);
});

test('a truncated TIFF is refused with both sizes', async () => {
  const { path } = await written(scratchFolder(), scene(40, 40));
  truncateSync(path, 300);
  await expect(openRasterFile(path)).rejects.toThrow(
    /truncated. Expected at least [\d,]+ bytes, but it has 300/,
  );
});

test('a TIFF whose block lies at a fraction of a byte is refused as damaged', async () => {
  const { path } = await written(scratchFolder(), scene(8, 8));
  const bytes = readFileSync(path);
  // TileOffsets, tag 324, changes its type from LONG to FLOAT.
  bytes[bytes.indexOf(Buffer.from([68, 1, 4, 0])) + 2] = 11;
  writeFileSync(path, bytes);
  await expect(openRasterFile(path)).rejects.toThrow(/header is damaged. Its TileOffsets is/);
});

test('worker threads read and write TIFFs too', async () => {
  const { path } = await written(scratchFolder(), scene(40, 40));
  const threads = new ThreadRunner({ threads: 1 });
  const { counts } = await writeRaster(
    describeFile(path),
    `${path}.copy.tif`,
    { countedValues: 120 },
    new Work(threads),
  ).finally(() => threads.close());
  const [plane] = await scene(40, 40).read(wholeWindow({ width: 40, height: 40 }), 0, [0]);
  expect(counts[0][5]).toBe(plane.filter((value) => value === 5).length);
});
