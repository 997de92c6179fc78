import { gradeTargets } from '#main/analysis/grading/grade-targets';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { GradeSettings } from '#main/shared/grading/grade';
import type { SourceDescription } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import { keptSearch } from '../kept-search';

interface Request {
  source: SourceDescription;
  targets: TargetShape[];
  /** The positions of those to grade. The others are their neighbours. */
  only: number[];
  settings: GradeSettings;
}

/** They take about as long as starting a thread does. */
const FEW_TARGETS = 16;

export default defineTask(
  'grading/grade',
  async ({ source, targets, only, settings }: Request, progress) =>
    gradeTargets(await openSource(source), targets, settings, { progress, only, fit: keptSearch(source) }),
  {
    lane: ({ only }) => (only.length > FEW_TARGETS ? 'long' : 'quick'),
    memory: ({ source }) => reading(source, 150 * MB),
  },
);
