import { renderChips, renderSceneMap } from '#main/analysis/chips';
import { measureVisibility } from '#main/analysis/visibility/measure-visibility';
import { type BandRanges, rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import type { ScenePictures } from '#main/report/camouflage/contents';
import { targetCharts } from '#main/report/camouflage/target-charts';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { GradedView } from '#main/shared/grading/asset';
import { boundsOf } from '#main/shared/outline';
import { DEFAULT_VISIBILITY } from '#main/shared/visibility/visibility';

interface Request {
  scene: MarkedInput;
  /** Where they are already known. */
  ranges?: BandRanges;
  /** The targets that get a page. */
  views: Pick<GradedView, 'number' | 'graded'>[];
  withMap: boolean;
}

export default defineTask(
  'reports/pictures',
  async ({ scene, ranges, views, withMap }: Request, progress): Promise<ScenePictures> => {
    const { source, targets: shapes } = await openMarked(scene);
    const { targets: visibility } = await measureVisibility(
      source,
      shapes,
      ranges ?? (await rankedBandRanges(source, DEFAULT_VISIBILITY, progress)),
      progress,
    );
    const { bands, gsd } = source.info;
    const targets: ScenePictures['targets'] = {};
    for (const { number, graded } of views) {
      targets[number] = {
        chips: await renderChips(source, boundsOf(shapes[number - 1].outline)),
        charts: targetCharts(graded, visibility[number - 1], bands),
      };
    }
    return {
      gsd,
      targets,
      outlines: shapes.map(({ outline }) => outline),
      map: withMap ? await renderSceneMap(source) : null,
    };
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 160 * MB) },
);
