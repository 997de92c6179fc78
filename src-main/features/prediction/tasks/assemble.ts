import {
  assembleTrainingSet,
  type GroupMembers,
  type SampledScene,
} from '#main/analysis/prediction/training-set';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { TrainingSettings } from '#main/shared/prediction/training-settings';

export default defineTask(
  'prediction/assemble',
  async ({
    scenes,
    members,
    settings,
  }: {
    scenes: SampledScene[];
    members: GroupMembers;
    settings: TrainingSettings;
  }) => assembleTrainingSet(scenes, members, settings),
  { lane: 'long', memory: { working: 100 * MB } },
);
