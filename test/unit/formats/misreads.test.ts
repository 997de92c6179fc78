import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRasterFile } from '#main/formats/raster-file';
import { readLibrary } from '#main/formats/spectra/read-library';
import { wholeWindow } from '#main/shared/window';
import { writeEnvi } from '../../support/envi';
import { syntheticSource } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { stripTiff, zstdFrame } from '../../support/tiff';

async function readWhole(bytes) {
  const path = join(scratchFolder(), 'a.tif');
  writeFileSync(path, bytes);
  const source = await openRasterFile(path);
  return source.read(wholeWindow(source.info), 0, [...source.info.bands.keys()]);
}

test.each([
  ['near-infrared', (x, y) => (x * 31 + y * 17) % 250, 4, 256],
  ['a mask', (x) => (x < 4 ? 0 : 255), 3, 192],
  ['a feathered mask', (x) => Math.min(255, 64 * x), 3, 240],
  ['an empty mask', () => 0, 3, 0],
])('a fourth sample that is marked as alpha and holds %s', async (_, valueAt, bands, valid) => {
  const pixels = Array.from({ length: 256 }, (_, at) => [9, 8, 7, valueAt(at % 16, at >> 4)]);
  const planes = await readWhole(
    stripTiff(Buffer.from(pixels.flat()), { 262: [2], 277: [4], 258: [8, 8, 8, 8], 338: [2] }),
  );
  expect([planes.length, planes[0].filter(Number.isFinite).length]).toEqual([bands, valid]);
});

test('a ZSTD block is read, and a damaged one is refused', async () => {
  const frame = zstdFrame(Buffer.alloc(256, 7));
  expect((await readWhole(stripTiff(frame, { 259: [50000] })))[0]).toEqual(new Float32Array(256).fill(7));
  await expect(readWhole(stripTiff(frame.fill(255, 6, 9), { 259: [50000] }))).rejects.toThrow(
    'block 0 is damaged',
  );
});

test('an ENVI file that is larger than its header says is refused, with both sizes', async () => {
  const path = await writeEnvi(join(scratchFolder(), 'a.img'), syntheticSource(20, 20, { a: () => 1 }));
  appendFileSync(path, Buffer.alloc(80));
  await expect(openRasterFile(path)).rejects.toThrow('describes 1,600 bytes, but it has 1,680');
});

async function library(...rows) {
  const path = join(scratchFolder(), 'a.csv');
  writeFileSync(path, ['name,400,500,600', ...rows].join('\n'));
  return [...(await readLibrary(path)).library.values];
}

test('a row on another scale is named, and never rescales its library', async () => {
  const fractions = ['a,0.1,0.2,0.3', 'b,0.2,0.3,0.4', 'c,0.1,0.1,0.25'];
  const percents = ['a,10,20,30', 'b,20,30,40', 'c,10,10,25'];
  expect(await library(...percents)).toEqual(await library(...fractions));
  await expect(library(...fractions, 'd,10,15,20')).rejects.toThrow(
    '"d" (spectrum 4) must be on another scale',
  );
  await expect(library(...percents, 'd,0.1,0.2,0.2')).rejects.toThrow('"d" (spectrum 4)');
  await expect(library(...fractions, 'Total,400.4,500.6,600.95')).rejects.toThrow('"Total"');
  // A sum of a few fractions is near the others, but is no reflectance, and they are no percentages.
  await expect(library(...fractions, ...fractions, 'Sum,0.8,1.2,1.9')).rejects.toThrow('"Sum"');
  await expect(library(...percents, ...percents, 'Sum,80,120,190')).rejects.toThrow('"Sum"');
  expect((await library(...percents, 'water,2,1.2,0.6')).at(-1)).toBeCloseTo(0.006);
});
