import { basename } from 'node:path';
import { renderMap } from '#main/analysis/chips';
import { readPoseTags } from '#main/formats/cameras/pose-tags';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { OtherLens } from '#main/shared/detection/objects';
import { opticsOf } from '#main/shared/flights/lens';
import type { Point } from '#main/shared/target';
import { areaOf, intersect, type Size, type Window, wholeWindow } from '#main/shared/window';

type Picture = Size & { path: string };

interface Request {
  own: Picture;
  pixel: Point;
  /** The picture from the other lens. */
  path: string;
}

const SIDE = 640;
/** The lenses of one camera look the same way to within about this many radians. */
const ASKEW = 0.08;

/** The part of another lens's picture that lies in the direction of a pixel. Null unless both focal lengths are known. */
async function windowTowards(own: Picture, pixel: Point, other: Picture): Promise<Window | null> {
  const [from, to] = await Promise.all([own, other].map((picture) => readPoseTags(picture.path, picture)));
  if (from.lensSource === 'guess' || to.lensSource === 'guess') return null;
  const [x, y] = opticsOf(to.lens).toPixel(opticsOf(from.lens).toRay(pixel)).map(Math.round);
  const reach = Math.ceil(ASKEW * to.lens.focalPx);
  const window = intersect(
    { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach },
    wholeWindow(other),
  );
  return areaOf(window) > 0 ? window : null;
}

export default defineTask(
  'detection/other-lens',
  async ({ own, pixel, path }: Request): Promise<OtherLens> => {
    const source = await openSource(describeFile(path));
    const { width, height, orientation } = source.info;
    // The tags describe a lens in stored pixels.
    const window = orientation ? null : await windowTowards(own, pixel, { path, width, height });
    return {
      name: basename(path),
      whole: await renderMap(source, wholeWindow(source.info), SIDE),
      near: window && (await renderMap(source, window, SIDE)),
    };
  },
  { lane: 'long', memory: ({ path }) => reading(describeFile(path), 40 * MB) },
);
