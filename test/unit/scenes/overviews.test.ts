import { join } from 'node:path';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { openSource } from '#main/scenes/open-source';
import { buildDisplayFile, forDisplay, nextDisplayFile } from '#main/scenes/overviews';
import { describeFile } from '#main/scenes/source-files';
import { scratchFolder } from '../../support/scratch';

const [width, height] = [6000, 1000];

async function storedAs(options) {
  const path = join(scratchFolder(), 'scene.tif');
  const pixels = Buffer.alloc(3 * width * height, Uint8Array.of(0, 7, 255, 254, 90, 1, 3));
  await sharp(pixels, { raw: { width, height, channels: 3 } })
    .tiff(options)
    .toFile(path);
  const source = describeFile(path);
  return { source, info: (await openSource(source)).info };
}

it('shows a file of compressed strips from a tiled copy that has the same values', async () => {
  const cache = scratchFolder();
  const stored = await storedAs({ compression: 'lzw' });
  for (const kind of ['overviews', 'tiles']) {
    expect(nextDisplayFile(cache, stored)).toBe(kind);
    await buildDisplayFile(kind, cache, stored, new Work(inlineRunner));
  }
  expect(nextDisplayFile(cache, stored)).toBeNull();
  const shown = forDisplay(cache, stored.source);
  expect(shown.settings.source.kind).toBe('tiles');
  const window = { x: 5980, y: 500, width: 20, height: 20 };
  const read = async (source) => (await openSource(source)).read(window, 0, [0, 1, 2]);
  expect(await read(shown)).toEqual(await read(stored.source));
});

it.each([{ compression: 'none' }, { compression: 'lzw', tile: true }])(
  'copies no file of %o',
  async (options) => {
    const cache = scratchFolder();
    const stored = await storedAs(options);
    await buildDisplayFile('overviews', cache, stored, new Work(inlineRunner));
    expect(nextDisplayFile(cache, stored)).toBeNull();
  },
);
