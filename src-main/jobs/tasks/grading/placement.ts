import { placementScores } from '#main/analysis/grading/placement';
import type { GradeSettings } from '#main/model/grade';
import type { Window } from '#main/model/window';
import { type MarkedInput, openMarked } from '../../marked-input';
import { defineTask } from '../../task';

interface Request {
  scene: MarkedInput;
  index: number;
  blocks: Window[];
  settings: GradeSettings;
}

export default defineTask(
  'grading/placement',
  async ({ scene, index, blocks, settings }: Request, progress) => {
    const { source, targets } = await openMarked(scene);
    return placementScores(source, targets, index, blocks, settings, progress);
  },
);
