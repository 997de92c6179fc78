import { writeCapture } from '#main/formats/captures/write-capture';
import { defineTask } from '#main/runtime/task';
import { type CapturePlan, renderCapture } from '#main/sample/flights';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'imagery/sample-capture',
  ({ folder, plan }: { folder: string; plan: CapturePlan }) => writeCapture(folder, renderCapture(plan)),
  { lane: 'long', memory: { working: 60 * MB } },
);
