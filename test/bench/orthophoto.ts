import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { sharedData } from '../support/shared';
import { input, runPython } from './measure';

/**
 * A synthetic five-band uint16 orthophoto that GDAL wrote: six land covers in 256 px fields, with texture and
 * noise. `layout` is `deflate` or `lzw`, both tiled, or `striped`. A later date is shifted and dimmer, and
 * has a vehicle every 2,048 px. It needs the peers.
 */
export function benchOrthophoto(side, layout = 'deflate', isLater = false) {
  return input(`orthophoto-${side}-${layout}${isLater ? '-later' : ''}.tif`, (path) =>
    runPython('make_orthophoto.py', [path, side, layout, isLater ? 'later' : 'first']),
  );
}

/** MUCAD's real captures side by side, with noise: 8192 px of five bands, and 320 squares of six classes to train on. */
export async function benchMosaic() {
  const filesIn = (folder) => ({
    scene: join(folder, 'scene.tif'),
    training: join(folder, 'squares.geojson'),
  });
  const folder = await input('mucad-mosaic-8192', (path) => {
    mkdirSync(path);
    const { scene, training } = filesIn(path);
    runPython('make_mosaic.py', [sharedData('mucad/captures'), 8192, scene, training]);
  });
  return filesIn(folder);
}

/** The cover, 0 to 5, at a pixel. */
export const coverAt = (x, y) => ((x >> 8) * 5 + (y >> 8) * 3 + (((x >> 8) * (y >> 8)) % 7)) % 6;
export const BENCH_TRANSFORM = [600_000, 0.05, 0, 5_400_000, 0, -0.05];
