import { GradedScene } from '#main/analysis/grading/graded-scene';
import { findBetterSpots } from '#main/analysis/grading/siting';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { GradeSettings, Observer } from '#main/shared/grading/grade';
import { keptSearch } from '../kept-search';

interface Request {
  scene: MarkedInput;
  indices: number[];
  settings: GradeSettings;
  /** Those that count; all, without it. */
  observers?: Observer[];
}

export default defineTask(
  'grading/better-spots',
  async ({ scene, indices, settings, observers }: Request, progress) => {
    const { source, targets } = await openMarked(scene);
    const graded = new GradedScene(source, targets, keptSearch(scene.source));
    return findBetterSpots(graded, indices, settings, { observers, progress });
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 150 * MB) },
);
