import { type DesignProblem, selectChannels } from '#main/analysis/sensor-design/selection';
import type { SelectionMethod } from '#main/model/sensor';
import { defineTask } from '../../task';

export default defineTask(
  'sensor/select',
  async (
    { problem, method, rows }: { problem: DesignProblem; method: SelectionMethod; rows: Int32Array },
    progress,
  ) => selectChannels(problem, method, rows, progress),
);
