import {
  assembleTrainingSet,
  type GroupMembers,
  type SampledScene,
} from '#main/analysis/band-ranking/training-set';
import type { TrainingSettings } from '#main/model/training-settings';
import { defineTask } from '../../task';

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
);
