import { writeCapture } from '#main/formats/captures/write-capture';
import { type CapturePlan, renderCapture } from '#main/sample/flights';
import { defineTask } from '../../task';

export default defineTask('sample/capture', ({ folder, plan }: { folder: string; plan: CapturePlan }) =>
  writeCapture(folder, renderCapture(plan)),
);
