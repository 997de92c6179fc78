import { writeCapture } from '#main/formats/captures/write-capture';
import { defineTask } from '#main/runtime/task';
import { type CapturePlan, renderCapture } from '#main/sample/flights';

export default defineTask(
  'imagery/sample-capture',
  ({ folder, plan }: { folder: string; plan: CapturePlan }) => writeCapture(folder, renderCapture(plan)),
);
