import { renderAround, renderChips, renderMap } from '#main/analysis/chips';
import { measureVisibility } from '#main/analysis/visibility/measure-visibility';
import { type BandRanges, rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import type { ScenePictures } from '#main/report/camouflage/contents';
import { targetCharts } from '#main/report/camouflage/target-charts';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { BetterSpot, GradedTarget, Observer } from '#main/shared/grading/grade';
import { boundsOf } from '#main/shared/outline';
import { DEFAULT_VISIBILITY } from '#main/shared/visibility/visibility';
import type { Window } from '#main/shared/window';

export interface PicturesRequest {
  scene: MarkedInput;
  /** The numbers of the targets that are shown. */
  shown: number[];
  /** Those of them that decide an asset's grade. */
  deciding: { number: number; graded: GradedTarget; decidedBy: Observer; spot: BetterSpot | null }[];
  /** The part of the scene that the map shows, and its most pixels a side. */
  map: { window: Window; side: number } | null;
  /** Null for no charts. The ranges are given where they are already known. */
  charts: { ranges?: BandRanges } | null;
}

export default defineTask(
  'reports/pictures',
  async (request: PicturesRequest, progress): Promise<ScenePictures> => {
    const { shown, deciding, map, charts } = request;
    const { source, targets: shapes } = await openMarked(request.scene);
    const targets: ScenePictures['targets'] = {};
    for (const [done, number] of shown.entries()) {
      progress(done / shown.length);
      const { outline } = shapes[number - 1];
      targets[number] = {
        outline,
        chips: await renderChips(source, boundsOf(outline)),
        spot: null,
        charts: [],
      };
    }
    for (const { number, spot } of deciding) {
      if (!spot) continue;
      const both = boundsOf([...targets[number].outline, [[spot.at]]]);
      targets[number].spot = { ...spot, map: await renderAround(source, both) };
    }
    if (charts && deciding.length) {
      const ranges = charts.ranges ?? (await rankedBandRanges(source, DEFAULT_VISIBILITY));
      const visibility = await measureVisibility(source, shapes, ranges);
      for (const { number, graded, decidedBy } of deciding)
        targets[number].charts = targetCharts(
          graded,
          decidedBy,
          visibility.targets[number - 1],
          source.info.bands,
        );
    }
    return { gsd: source.info.gsd, targets, map: map && (await renderMap(source, map.window, map.side)) };
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 180 * MB) },
);
