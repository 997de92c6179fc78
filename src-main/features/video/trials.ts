import { LRUCache } from 'lru-cache';
import { buildTrial, samplePixels, type Trial } from '#main/analysis/video/augment';
import { isPixelwise } from '#main/analysis/video/subtractor';
import { readClip } from '#main/formats/video/read-clip';
import { InputError } from '#main/shared/input-error';
import type { Method } from '#main/shared/video/subtractors';
import type { Clip, GreyFrame } from '#main/shared/video/video';
import type { TrialPlan } from '#main/shared/video/video-study';

const MAX_TRIAL_BYTES = 256 * 2 ** 20;

/** A worker is asked about one trial many times over, so it keeps the last few things that it made. */
const kept = new LRUCache<string, Promise<unknown>>({
  max: 3,
  ttl: 20_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

function keep<Value>(key: unknown, make: () => Promise<Value>): Promise<Value> {
  const name = JSON.stringify(key);
  const value = (kept.get(name) as Promise<Value> | undefined) ?? make();
  kept.set(name, value);
  value.catch(() => kept.delete(name));
  return value;
}

/** A square from the top middle of each frame, where the sky is. */
async function readSky(clip: Clip, side: number, count: number): Promise<GreyFrame[]> {
  const sky: GreyFrame[] = [];
  for await (const frame of readClip(clip)) {
    const width = Math.min(side, frame.width);
    const height = Math.min(side, frame.height);
    const levels = new Uint8Array(width * height);
    for (let y = 0, at = (frame.width - width) >> 1; y < height; y++, at += frame.width) {
      levels.set(frame.levels.subarray(at, at + width), y * width);
    }
    if (sky.push({ width, height, levels }) === count) break;
  }
  return sky;
}

export function openTrial(plan: TrialPlan): Promise<Trial> {
  const { background, side, frames } = plan;
  if (side * side * frames > MAX_TRIAL_BYTES) {
    throw new InputError(
      `A trial may hold ${MAX_TRIAL_BYTES / 2 ** 20} MB of frames. Use a smaller side or fewer frames.`,
    );
  }
  return keep(plan, async () =>
    buildTrial(
      plan,
      background && (await keep([background, side, frames], () => readSky(background, side, frames))),
    ),
  );
}

/** What candidates are compared on: a sample of the trial's pixels, where the method allows it. */
export function openSearchTrial(plan: TrialPlan, method: Method): Promise<Trial> {
  return isPixelwise(method)
    ? keep(['sample', plan], async () => samplePixels(await openTrial(plan)))
    : openTrial(plan);
}
