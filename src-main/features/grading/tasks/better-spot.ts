import { GradedScene } from '#main/analysis/grading/graded-scene';
import { findBetterSpot } from '#main/analysis/grading/siting';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { GradeSettings } from '#main/shared/grading/grade';
import { keptSearch } from '../kept-search';

export default defineTask(
  'grading/better-spot',
  async ({ scene, index, settings }: { scene: MarkedInput; index: number; settings: GradeSettings }) => {
    const { source, targets } = await openMarked(scene);
    return findBetterSpot(new GradedScene(source, targets, keptSearch(scene.source)), index, settings);
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 150 * MB) },
);
