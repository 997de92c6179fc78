import { InputError } from '#main/shared/input-error';
import type { ClipDetections, Detection, ObjectScore, TruthBox } from '#main/shared/video/video';

/** The first second is warm-up, whatever the method. */
const FIRST_SCORED_FRAME = 30;

function holds(box: TruthBox, { x, y }: Detection): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

function byFrame<Item extends { frame: number }>(items: Item[], frames: number): Item[][] {
  const lists = Array.from({ length: frames }, (): Item[] => []);
  for (const item of items) lists[item.frame]?.push(item);
  return lists;
}

/** A box is found when a detection's centre lies in it. A detection in no box is a false alarm. */
export function scoreObjects(
  { detections, frames }: Pick<ClipDetections, 'detections' | 'frames'>,
  truth: TruthBox[],
): ObjectScore {
  const seen = byFrame(detections, frames);
  const marked = byFrame(truth, frames);
  let boxes = 0;
  let found = 0;
  let falseAlarms = 0;
  for (let frame = FIRST_SCORED_FRAME; frame < frames; frame++) {
    boxes += marked[frame].length;
    found += marked[frame].filter((box) => seen[frame].some((detection) => holds(box, detection))).length;
    falseAlarms += seen[frame].filter(
      (detection) => !marked[frame].some((box) => holds(box, detection)),
    ).length;
  }
  if (boxes === 0) {
    throw new InputError(
      `No box lies in the frames that are scored: from ${FIRST_SCORED_FRAME} to the clip's last, ${frames - 1}.`,
    );
  }
  const falseAlarmsPerFrame = falseAlarms / (frames - FIRST_SCORED_FRAME);
  return { boxes, found, falseAlarms, falseAlarmsPerFrame, f1: (2 * found) / (boxes + found + falseAlarms) };
}
