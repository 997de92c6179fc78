import { type MergedObject, mergeViews } from '#main/analysis/detection/merge-views';
import { groundSearched } from '#main/analysis/detection/scene-cover';
import type { SceneViews, ScoreLevels } from '#main/analysis/detection/weigh-places';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { strengthOf } from '#main/shared/detection/detection';
import { type GroundTail, SCORE_AXES } from '#main/shared/detection/ground-model';
import type { FoundView } from '#main/shared/detection/objects';
import { groupBy } from '#main/shared/group-by';

/** A view, with its place among the searched scenes and among the spooled outlines. */
export type SearchedView = FoundView & { scene: number; outlineAt: number };

export interface MergedScene extends SceneViews<SearchedView> {
  flight: string;
}

interface Request {
  scenes: MergedScene[];
  levels: ScoreLevels;
  axis: GroundTail['axis'];
}

const BYTES_PER_VIEW = 3000;

/** Views are weighed along the axis on which their detector's scores mean as much from one step to the next. */
function mergeAlong(flight: MergedScene[], { levels, axis }: Request): MergedObject<SearchedView>[] {
  const { along, back } = SCORE_AXES[axis];
  const stretched = flight.map((scene) => ({
    ...scene,
    views: scene.views.map((view) => ({ ...view, score: along(strengthOf(view)), found: view })),
  }));
  return mergeViews(stretched, { plain: along(levels.plain), strong: along(levels.strong) }).map(
    (object) => ({
      ...object,
      score: back(object.score),
      views: object.views.map(({ found }) => found),
    }),
  );
}

export default defineTask(
  'detection/merge',
  async (request: Request) => ({
    objects: [...groupBy(request.scenes, ({ flight }) => flight).values()]
      .flatMap((flight) => mergeAlong(flight, request))
      .sort((a, b) => b.score - a.score),
    ground: groundSearched(request.scenes),
  }),
  {
    lane: 'quick',
    memory: ({ scenes }) => ({
      working: scenes.reduce((sum, { views }) => sum + BYTES_PER_VIEW * views.length, 10 * MB),
    }),
  },
);
