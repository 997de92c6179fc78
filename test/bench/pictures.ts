import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { input } from './measure';

/** A card of synthetic colour pictures of 20 megapixels: one picture of smooth noise, under many names. */
export async function benchPictures(count) {
  const noise = { type: 'gaussian', mean: 110, sigma: 40 };
  const picture = await input('20-megapixels.jpg', async (path) => {
    const small = sharp({ create: { width: 1368, height: 912, channels: 3, background: '#000', noise } });
    await sharp(await small.png().toBuffer())
      .resize(5472, 3648)
      .jpeg({ quality: 90 })
      .toFile(path);
  });
  return input(`card-${count}`, (folder) => {
    mkdirSync(folder);
    for (let at = 0; at < count; at++) symlinkSync(picture, join(folder, `DJI_${1000 + at}.JPG`));
  });
}
