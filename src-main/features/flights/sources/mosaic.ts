import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { mosaicSource, type Piece } from '#main/analysis/mosaic/draw-mosaic';
import { AsyncCache } from '#main/formats/cache';
import { cropPlane, reducePlane } from '#main/formats/planes';
import { openSource } from '#main/scenes/open-source';
import { MB } from '#main/shared/bytes';
import type { RasterInfo, RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';
import { levelToFit, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { MINIATURE_SIDE, readMiniature } from '../miniature-file';

/** A placed scene's pixels: in full, and as the miniature from which the mosaic's coarse levels are drawn. */
export interface MosaicScene {
  source: SourceDescription;
  info: RasterInfo;
  miniature: string;
}

export interface MosaicPlan {
  info: RasterInfo;
  pieces: (Piece & MosaicScene)[];
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    /** The file of a plan, which is named by what it holds. A flight's is too large to send with every tile. */
    mosaic: { path: string /** The positions of the pieces to draw, where not all are. */; only?: number[] };
  }
}

/** Holds the decoded pictures that meet at one place. */
export const CACHED_BYTES: number = 200 * MB;

/** A plan takes about this many times its file's size once it is parsed. */
const PARSED = 2;
const opened = new AsyncCache<RasterSource>('mosaic');

export default function openMosaic({ path, only }: SourceKinds['mosaic']): Promise<RasterSource> {
  return opened.fetch(`${path} ${only}`, PARSED * statSync(path).size, async () => {
    const plan: MosaicPlan = JSON.parse(await readFile(path, 'utf8'));
    const pieces = only?.map((at) => plan.pieces[at]) ?? plan.pieces;
    return mosaicSource(plan.info, pieces, async (at, window, level, bands) => {
      const { source, miniature, info: own } = pieces[at];
      const keptLevel = levelToFit(own, MINIATURE_SIDE);
      if (level < keptLevel) return (await openSource(source)).read(window, level, bands);
      const planes = await readMiniature(miniature, own);
      const whole = wholeWindow(sizeAtLevel(own, level));
      return bands.map((band) =>
        cropPlane(reducePlane(planes[band], sizeAtLevel(own, keptLevel), level - keptLevel), whole, window),
      );
    });
  });
}
