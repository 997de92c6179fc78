import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import { contains } from '#main/shared/outline';
import type { Point } from '#main/shared/target';

/** For each of a scene's targets, whether one of some peaks lies in it. */
export default defineTask(
  'prediction/finds',
  async ({ scene, peaks }: { scene: MarkedInput; peaks: Point[] }) =>
    (await openMarked(scene)).targets.map(({ className, outline }) => ({
      className,
      isFound: peaks.some((peak) => contains(outline, peak)),
    })),
  { lane: 'quick', memory: ({ scene }) => reading(scene.source, 20 * MB) },
);
