import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';

export const SIDE = 32;
export const inTarget = (x, y) => x >= 8 && x < 14 && y >= 10 && y < 15;

/** Writes a picture whose `valueAt(x, y)` is a number or a list of channels. */
export async function writePicture(path, valueAt, { side = SIDE, deep = false, png = {} } = {}) {
  mkdirSync(dirname(path), { recursive: true });
  const values = Array.from({ length: side * side }, (_, i) =>
    valueAt(i % side, Math.floor(i / side)),
  ).flat();
  const channels = values.length / side ** 2;
  const space = deep ? (channels < 3 ? 'grey16' : 'rgb16') : channels < 3 ? 'b-w' : 'srgb';
  const picture = sharp((deep ? Uint16Array : Uint8Array).from(values), {
    raw: { width: side, height: side, channels },
  }).toColourspace(space);
  await (/\.jpe?g$/i.test(path) ? picture.jpeg({ quality: 100 }) : picture.png(png)).toFile(path);
}

/** Synthetic captures in the MUCAD layout, each with one 30 px car that is brightest in NIR. */
export async function writeFlight(folder, names) {
  for (const name of names) {
    for (const [band, level] of Object.entries({ red: 60, green: 70, nir: 200 })) {
      await writePicture(join(folder, 'captures', `${name}_${band}.png`), (x, y) =>
        inTarget(x, y) ? level : 50 + ((x * 7 + y * y) % 9),
      );
    }
    await writePicture(join(folder, 'targets', `${name}.png`), (x, y) =>
      inTarget(x, y) ? [255, 204, 51] : [0, 0, 0],
    );
  }
  writeFileSync(join(folder, 'labels.yaml'), 'car: [255, 204, 51]\n');
  return folder;
}

/** Twelve captures over these sites, with the colour picture that training needs. */
export async function writeTrainingFlight(folder, sites = ['wood', 'heath', 'moor']) {
  const names = sites.flatMap((site) => Array.from({ length: 12 / sites.length }, (_, n) => `${site}_${n}`));
  await writeFlight(folder, names);
  for (const [n, name] of names.entries())
    await writePicture(
      join(folder, 'captures', `${name}_vis.png`),
      (x, y) => (x * x * (n + 1) + y * 3) % 200,
    );
  return folder;
}
