import { gradeTargets } from '#main/analysis/grading/grade-targets';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { GradeSettings } from '#main/shared/grading/grade';

interface Request {
  scene: MarkedInput;
  settings: GradeSettings;
  /** The positions of the targets to grade; all, without it. */
  only?: number[];
}

export default defineTask(
  'grading/grade',
  async ({ scene, settings, only }: Request, progress) => {
    const { source, targets, warnings } = await openMarked(scene);
    return {
      grades: await gradeTargets(source, targets, settings, { progress, only }),
      info: source.info,
      targets,
      warnings,
    };
  },
  { lane: 'quick', memory: ({ scene }) => reading(scene.source, 150 * MB) },
);
