import { createSubtractor, type Subtractor, warmUpFrames } from '#main/analysis/video/subtractor';
import { AsyncCache } from '#main/formats/cache';
import { type ClipStart, readClip } from '#main/formats/video/read-clip';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { InputError } from '#main/shared/input-error';
import type { MethodSettings } from '#main/shared/video/subtractors';
import type { Clip, ClipDetections } from '#main/shared/video/video';
import { areaOf } from '#main/shared/window';

interface FrameBlock {
  clip: Clip;
  settings: Omit<MethodSettings, 'threshold'>;
  /** Where the subtractor starts, ahead of the block. */
  from: ClipStart;
  first: number;
  /** Of one frame. */
  pixels: number;
}

/** Frames are decoded this many at a time, so that stepping either way is quick. */
const BLOCK_FRAMES = 24;
const LEAD_FRAMES = 60;

const blocks = new AsyncCache<Uint8Array[]>('frames');
/** Each frame, and the response to it. */
const blockBytes = ({ pixels }: FrameBlock): number => 2 * BLOCK_FRAMES * pixels;

export function blockAround(
  clip: Clip,
  settings: MethodSettings,
  frame: number,
  { seconds, ...size }: ClipDetections,
): FrameBlock {
  const first = frame - (frame % BLOCK_FRAMES);
  const start = Math.max(0, first - LEAD_FRAMES - warmUpFrames(settings));
  const { method, parameters } = settings;
  return {
    clip,
    settings: { method, parameters },
    first,
    pixels: areaOf(size),
    from: { frame: start, seconds: seconds[start] ?? null },
  };
}

async function readBlock({ clip, settings, from, first }: FrameBlock): Promise<Uint8Array[]> {
  const pictures: Uint8Array[] = [];
  let subtract: Subtractor | undefined;
  let index = from.frame;
  for await (const frame of readClip(clip, { from })) {
    subtract ??= createSubtractor(settings, frame);
    const answer = subtract(frame.levels);
    // A model that is still forming takes everything for an object, and detection does not use it either.
    const response = index - from.frame < warmUpFrames(settings) ? new Uint8Array(answer.length) : answer;
    if (index++ >= first && pictures.push(Buffer.concat([frame.levels, response])) === BLOCK_FRAMES) break;
  }
  return pictures;
}

/** A frame's grey levels, followed by the subtractor's response to it. */
export default defineTask(
  'video/preview',
  async ({ block, frame }: { block: FrameBlock; frame: number }) => {
    const pictures = await blocks.fetch(JSON.stringify(block), blockBytes(block), () => readBlock(block));
    const picture = pictures[frame - block.first];
    if (!picture) throw new InputError(`${block.clip.path}: there is no frame ${frame}.`);
    return new Uint8Array(picture);
  },
  {
    lane: 'quick',
    memory: ({ block }) => ({
      working: 16 * MB + 50 * block.pixels,
      cached: blockBytes(block),
      cacheKey: block.clip.path,
    }),
  },
);
