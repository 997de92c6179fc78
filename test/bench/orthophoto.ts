import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { input, PEERS } from './measure';

/**
 * A synthetic five-band uint16 orthophoto that GDAL wrote: six land covers in 256 px fields, with texture and
 * noise. `layout` is `deflate` or `lzw`, both tiled, or `striped`. A later date is shifted and dimmer, and
 * has a vehicle every 2,048 px. It needs the peers.
 */
export function benchOrthophoto(side, layout = 'deflate', isLater = false) {
  return input(`orthophoto-${side}-${layout}${isLater ? '-later' : ''}.tif`, (path) =>
    execFileSync(
      join(PEERS, 'bin/python'),
      [resolve('test/bench/peers/make_orthophoto.py'), path, `${side}`, layout, isLater ? 'later' : 'first'],
      {
        env: { ...process.env, PROJ_DATA: join(PEERS, 'share/proj') },
      },
    ),
  );
}

/** The cover, 0 to 5, at a pixel. */
export const coverAt = (x, y) => ((x >> 8) * 5 + (y >> 8) * 3 + (((x >> 8) * (y >> 8)) % 7)) % 6;
export const BENCH_TRANSFORM = [600_000, 0.05, 0, 5_400_000, 0, -0.05];
