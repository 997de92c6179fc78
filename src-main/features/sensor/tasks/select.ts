import { type DesignProblem, selectChannels } from '#main/analysis/sensor/selection';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SelectionMethod } from '#main/shared/sensor/sensor';

export default defineTask(
  'sensor/select',
  async (
    { problem, method, rows }: { problem: DesignProblem; method: SelectionMethod; rows: Int32Array },
    progress,
  ) => selectChannels(problem, method, rows, progress),
  { lane: 'long', memory: { working: 80 * MB } },
);
