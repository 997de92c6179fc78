import { BLOB_REACH, type Blob, findBlobs } from '#main/analysis/change/blobs';
import { cropPlane } from '#main/formats/planes';
import { readPadded } from '#main/raster/blocks';
import { Moments } from '#main/raster/moments';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import { SCORE_BANDS } from '#main/shared/change/change';
import type { SourceDescription } from '#main/shared/raster';
import { areaOf, growWindow, intersect, type Window } from '#main/shared/window';

interface Request {
  scores: SourceDescription;
  window: Window;
  sizePx: number;
  floor: number;
}

/** The blobs that peak in a window of the scores, and how many of its pixels were compared, or seen only before. */
export default defineTask(
  'change/find',
  async ({ scores, window, sizePx, floor }: Request) => {
    const source = await openSource(scores);
    const wider = growWindow(window, 2 * BLOB_REACH);
    const [plane] = await readPadded(source, wider, 0, [SCORE_BANDS.object]);
    const [seenOnce] = await source.read(window, 0, [SCORE_BANDS.seenOnce]);
    const blobs = findBlobs(plane, wider, sizePx, floor).flatMap(
      ({ score, peak, centre, mask }): Blob | [] => {
        const x = wider.x + peak[0];
        const y = wider.y + peak[1];
        if (areaOf(intersect(window, { x, y, width: 1, height: 1 })) === 0) return [];
        const moved = { ...mask.window, x: wider.x + mask.window.x, y: wider.y + mask.window.y };
        return {
          score,
          peak: [x, y],
          centre: [wider.x + centre[0], wider.y + centre[1]],
          mask: { ...mask, window: moved },
        };
      },
    );
    let onlyBefore = 0;
    for (let at = 0; at < seenOnce.length; at++) if (seenOnce[at] === 1) onlyBefore++;
    return { blobs, onlyBefore, compared: new Moments().add(cropPlane(plane, wider, window)).count };
  },
  { lane: 'long', memory: ({ scores }) => reading(scores, 60 * MB) },
);
