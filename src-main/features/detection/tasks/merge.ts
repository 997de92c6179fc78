import { mergeViews } from '#main/analysis/detection/merge-views';
import { groundSearched } from '#main/analysis/detection/scene-cover';
import type { SceneViews, ScoreLevels } from '#main/analysis/detection/weigh-places';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { FoundView } from '#main/shared/detection/objects';
import { groupBy } from '#main/shared/group-by';

/** A view, with its place among the searched scenes and among the spooled outlines. */
export type SearchedView = FoundView & { scene: number; outlineAt: number };

export interface MergedScene extends SceneViews<SearchedView> {
  flight: string;
  validShare: number;
}

const BYTES_PER_VIEW = 3000;

export default defineTask(
  'detection/merge',
  async ({ scenes, levels }: { scenes: MergedScene[]; levels: ScoreLevels }) => ({
    objects: [...groupBy(scenes, ({ flight }) => flight).values()]
      .flatMap((flight) => mergeViews(flight, levels))
      .sort((a, b) => b.score - a.score),
    ground: groundSearched(scenes),
  }),
  {
    lane: 'quick',
    memory: ({ scenes }) => ({
      working: scenes.reduce((sum, { views }) => sum + BYTES_PER_VIEW * views.length, 10 * MB),
    }),
  },
);
