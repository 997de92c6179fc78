import { GradedScene } from '#main/analysis/grading/graded-scene';
import { sitingScores } from '#main/analysis/grading/siting';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { GradeSettings } from '#main/shared/grading/grade';
import type { Window } from '#main/shared/window';
import { keptSearch } from '../kept-search';

interface Request {
  scene: MarkedInput;
  index: number;
  blocks: Window[];
  settings: GradeSettings;
}

export default defineTask(
  'grading/siting',
  async ({ scene, index, blocks, settings }: Request, progress) => {
    const { source, targets } = await openMarked(scene);
    return sitingScores(
      new GradedScene(source, targets, keptSearch(scene.source)),
      index,
      blocks,
      settings,
      progress,
    );
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 150 * MB) },
);
