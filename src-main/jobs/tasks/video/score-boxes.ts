import { scoreObjects } from '#main/analysis/motion/object-score';
import type { TruthBox } from '#main/model/video';
import { defineTask } from '../../task';
import detect, { type DetectRequest } from './detect';

export default defineTask(
  'video/score-boxes',
  async ({ boxes, ...request }: DetectRequest & { boxes: TruthBox[] }, progress) =>
    scoreObjects(await detect.run(request, progress), boxes),
);
