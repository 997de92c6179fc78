import { join } from 'node:path';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { detectScene } from '#main/features/detection/detect-scene';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { seededRandom } from '#main/shared/random';
import { scratchFolder } from '../../../support/scratch';

it('keeps a large scene’s scores on the detector’s overview, with the candidates and values of a live search', async () => {
  const [width, height] = [2700, 2500];
  const random = seededRandom(1);
  const pixels = Uint8Array.from({ length: width * height }, () => 100 + 20 * random());
  for (let y = 1500; y < 1524; y++) pixels.fill(160, y * width + 1530, y * width + 1554);
  const [path, cachePath] = ['scene.tif', 'scores.tif'].map((name) => join(scratchFolder(), name));
  await sharp(pixels, { raw: { width, height, channels: 1 } })
    .toColourspace('b-w')
    .tiff({ compression: 'none', tile: true })
    .toFile(path);
  const settings = { ...DEFAULT_DETECTOR, size: { unit: 'px', value: 25 } };
  const search = (options) => detectScene(describeFile(path), settings, options, new Work(inlineRunner));
  const [live, cached] = [await search({}), await search({ cachePath })];

  expect((await openSource(describeFile(cachePath))).info.width).toBe(width / 2);
  expect(cached.candidates).toEqual(live.candidates);
  expect(Math.hypot(cached.candidates[0].x - 1542, cached.candidates[0].y - 1512)).toBeLessThan(12);
  for (const level of [0, 1, 2]) {
    const window = { x: 1500 >> level, y: 1480 >> level, width: 64, height: 64 };
    const read = async ({ scores }) => (await openSource(scores)).read(window, level, [0]);
    expect(await read(cached)).toEqual(await read(live));
  }
});
