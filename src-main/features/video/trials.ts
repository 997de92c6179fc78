import { buildTrial, samplePixels, type Trial } from '#main/analysis/video/augment';
import { isPixelwise } from '#main/analysis/video/subtractor';
import { AsyncCache } from '#main/formats/cache';
import { fingerprint } from '#main/formats/fingerprint';
import { readClip } from '#main/formats/video/read-clip';
import type { Memory } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { InputError } from '#main/shared/input-error';
import type { Method } from '#main/shared/video/subtractors';
import type { Clip, GreyFrame } from '#main/shared/video/video';
import type { TrialPlan } from '#main/shared/video/video-study';

const MAX_TRIAL_BYTES = 256 * 2 ** 20;

/** A worker is asked about one trial many times over. */
const trials = new AsyncCache<Trial>('trial');
const skies = new AsyncCache<GreyFrame[]>('sky');

const frameBytes = ({ side, frames }: TrialPlan): number => Math.min(MAX_TRIAL_BYTES, side * side * frames);
/** A sample of a trial's pixels is at most this share of it. */
const SAMPLED_SHARE = 0.25;

/** The trial, its sample and its sky are kept, and a trial with more noise may be made beside them. */
export function trialMemory(plan: TrialPlan): Memory {
  const copies = 1 + SAMPLED_SHARE + (plan.background ? 1 : 0);
  return { working: 30 * MB + frameBytes(plan), cached: copies * frameBytes(plan) };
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
  const bytes = frameBytes(plan);
  const skyKey = fingerprint([background, side, frames]);
  return trials.fetch(fingerprint(plan), bytes, async () =>
    buildTrial(
      plan,
      background && (await skies.fetch(skyKey, bytes, () => readSky(background, side, frames))),
    ),
  );
}

/** What candidates are compared on: a sample of the trial's pixels, where the method allows it. */
export function openSearchTrial(plan: TrialPlan, method: Method): Promise<Trial> {
  return isPixelwise(method)
    ? trials.fetch(`sample ${fingerprint(plan)}`, SAMPLED_SHARE * frameBytes(plan), async () =>
        samplePixels(await openTrial(plan)),
      )
    : openTrial(plan);
}
