import { scoreObjects } from '#main/analysis/video/object-score';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { TruthBox } from '#main/shared/video/video';
import detect, { type DetectRequest } from './detect';

export default defineTask(
  'video/score-boxes',
  async ({ boxes, ...request }: DetectRequest & { boxes: TruthBox[] }, progress) =>
    scoreObjects(await detect.run(request, progress), boxes),
  { lane: 'long', memory: { working: 300 * MB } },
);
