import { renderChips, renderSceneMap } from '#main/analysis/chips';
import { measureVisibility } from '#main/analysis/visibility/measure-visibility';
import { type BandRanges, rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import type { GradedView } from '#main/model/asset';
import { boundsOf } from '#main/model/outline';
import { DEFAULT_VISIBILITY } from '#main/model/visibility';
import type { ScenePictures } from '#main/report/camouflage/contents';
import { targetCharts } from '#main/report/camouflage/target-charts';
import { type MarkedInput, openMarked } from '../../marked-input';
import { defineTask } from '../../task';

interface Request {
  scene: MarkedInput;
  /** Where they are already known. */
  ranges?: BandRanges;
  /** The targets that get a page. */
  views: Pick<GradedView, 'number' | 'graded'>[];
  withMap: boolean;
}

export default defineTask(
  'grading/pictures',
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
);
