import { Detector } from '#main/analysis/video/detector';
import { readClip } from '#main/formats/video/read-clip';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { MethodSettings } from '#main/shared/video/subtractors';
import type { Clip, ClipDetections } from '#main/shared/video/video';

export interface DetectRequest {
  clip: Clip;
  /** Null chooses by the noise. */
  settings: MethodSettings | null;
  seed: number;
  /** Keep tracks that barely stand out. */
  faint?: boolean;
  /** Stop after this many. */
  mostFrames?: number;
}

/** A clip's length is not known until its end, so progress reaches a half at this frame and slows from there. */
const HALFWAY_FRAME = 300;

export default defineTask(
  'video/detect',
  async (
    { clip, settings, seed, faint = false, mostFrames = Infinity }: DetectRequest,
    progress,
  ): Promise<ClipDetections> => {
    const warnings: string[] = [];
    const seconds: ClipDetections['seconds'] = [];
    let detector: Detector | undefined;
    for await (const frame of readClip(clip, { warn: (text) => warnings.push(text) })) {
      detector ??= new Detector(frame, settings, seed);
      detector.step(frame);
      seconds.push(frame.seconds);
      progress(seconds.length / (seconds.length + HALFWAY_FRAME));
      if (seconds.length >= mostFrames) break;
    }
    return { ...(detector as Detector).finish(faint), seconds, warnings };
  },
  { lane: 'long', memory: { working: 300 * MB } },
);
