import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeFiles } from '#main/formats/file-set';
import { openRasterFile } from '#main/formats/raster-file';
import { openSource } from '#main/scenes/open-source';
import { userMessage } from '#main/shared/input-error';
import { writeEnvi } from '../../support/envi';
import { syntheticSource } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const source = syntheticSource(30, 20, { a: (x, y) => x + 100 * y, b: (x) => (x === 4 ? -3.4e38 : -x) });
const header =
  '; a comment = {\ndescription =\nWavelength Units = Micrometers\nwavelength = {\n0.8,\n0.5 }\ndata ignore value = -3.4e38';

test.each(['bsq', 'bil', 'bip'])('%s with an untidy header', async (interleave) => {
  const read = await openRasterFile(
    await writeEnvi(join(scratchFolder(), 'cube'), source, { header, interleave }),
  );
  expect(read.info.bands.map((band) => band.wavelengthNm)).toEqual([800, 500]);
  expect(
    (await read.read({ x: 3, y: 2, width: 2, height: 2 }, 0, [1, 0])).map((plane) => [...plane]),
  ).toEqual([
    [-3, Number.NaN, -3, Number.NaN],
    [203, 204, 303, 304],
  ]);
});

test('a short file and an absurd size are refused at once', async () => {
  const path = await writeEnvi(join(scratchFolder(), 'cube'), source);
  truncateSync(path, 100);
  await expect(openRasterFile(path)).rejects.toThrow('Expected at least 4,800 bytes, but it has 100');
  await expect(openRasterFile(await writeEnvi(path, source, { header: 'bands = 99999' }))).rejects.toThrow(
    'beyond the limits',
  );
});

test('a coarser band joins the finest grid', async () => {
  const folder = scratchFolder();
  const coarse = await writeEnvi(join(folder, 'heat'), syntheticSource(15, 10, { lwir: (x) => x }));
  const files = [coarse, await writeEnvi(join(folder, 'fine'), source)].map((path) => ({ path, role: null }));
  const scene = await openSource(describeFiles(files, { gsd: null, bandNames: null }));
  expect([...(await scene.read({ x: 27, y: 19, width: 3, height: 1 }, 0, [0]))[0]]).toEqual([13, 14, 14]);
});

test('any header is read or refused as bad input', async () => {
  const path = await writeEnvi(join(scratchFolder(), 'cube'), source);
  const key = fc.constantFrom(
    'samples',
    'bands',
    'data type',
    'interleave',
    'header offset',
    'map info',
    'wavelength',
  );
  const value = fc.oneof(fc.string(), fc.constantFrom('{', '-1', '2', '1e9', 'bip', '{UTM,1,1,0,0,1,1}'));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(key, value)), async (lines) => {
      writeFileSync(
        `${path}.hdr`,
        `ENVI\nsamples=30\nlines=20\nbands=2\ndata type=4\n${lines.map((line) => line.join('=')).join('\n')}`,
      );
      const error = await openRasterFile(path)
        .then((read) => read.read({ x: 0, y: 0, width: 1, height: 1 }, 0, [0]))
        .then(
          () => null,
          (fault) => fault,
        );
      expect(error === null || userMessage(error) !== null, String(error)).toBe(true);
    }),
  );
});
