import { chipShowing, renderChips } from '#main/analysis/chips';
import type { ViewChips } from '#main/report/findings/contents';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import { withContext } from '#main/shared/chips';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';

interface Request {
  source: SourceDescription;
  views: { bounds: Window; band: string | null }[];
}

export default defineTask(
  'findings/chips',
  async ({ source, views }: Request, progress): Promise<ViewChips[]> => {
    const opened = await openSource(source);
    const { bands, gsd } = opened.info;
    const drawn: ViewChips[] = [];
    for (const { bounds, band } of views) {
      progress(drawn.length / views.length);
      drawn.push({
        ...(await renderChips(opened, withContext(bounds, gsd), true)),
        best: band && chipShowing(bands, band),
        gsd,
      });
    }
    return drawn;
  },
  { lane: 'long', memory: ({ source }) => reading(source, 60 * MB) },
);
