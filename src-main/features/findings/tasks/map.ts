import { renderMap } from '#main/analysis/chips';
import { northIn } from '#main/raster/georeference';
import type { Figure } from '#main/report/document/blocks';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { wholeWindow } from '#main/shared/window';

/** A whole scene or mosaic as a figure, of at most `side` px. */
export default defineTask(
  'findings/map',
  async ({
    source,
    side,
  }: {
    source: SourceDescription;
    side: number;
  }): Promise<Omit<Figure, 'caption' | 'outlines'>> => {
    const opened = await openSource(source);
    const window = wholeWindow(opened.info);
    const drawn = await renderMap(opened, window, side);
    return {
      window,
      pictures: [{ picture: drawn.pictures[0].picture, window: drawn.window }],
      gsd: opened.info.gsd,
      north: northIn(opened.info),
    };
  },
  { lane: 'long', memory: ({ source }) => reading(source, 120 * MB) },
);
