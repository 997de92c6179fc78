import { LRUCache } from 'lru-cache';
import { createSubtractor, type Subtractor, warmUpFrames } from '#main/analysis/video/subtractor';
import { type ClipStart, readClip } from '#main/formats/video/read-clip';
import { defineTask } from '#main/runtime/task';
import { InputError } from '#main/shared/input-error';
import type { MethodSettings } from '#main/shared/video/subtractors';
import type { Clip } from '#main/shared/video/video';

interface Block {
  clip: Clip;
  settings: Omit<MethodSettings, 'threshold'>;
  /** Where the subtractor starts, ahead of the block. */
  from: ClipStart;
  first: number;
}

/** Frames are decoded this many at a time, so that stepping either way is quick. */
const BLOCK_FRAMES = 24;
const LEAD_FRAMES = 60;

const blocks = new LRUCache<string, Promise<Uint8Array[]>>({ max: 2, ttl: 60_000, ttlAutopurge: true });

export function blockAround(
  clip: Clip,
  settings: MethodSettings,
  frame: number,
  seconds: (number | null)[],
): Block {
  const first = frame - (frame % BLOCK_FRAMES);
  const start = Math.max(0, first - LEAD_FRAMES - warmUpFrames(settings));
  const { method, parameters } = settings;
  return {
    clip,
    settings: { method, parameters },
    first,
    from: { frame: start, seconds: seconds[start] ?? null },
  };
}

async function readBlock({ clip, settings, from, first }: Block): Promise<Uint8Array[]> {
  const pictures: Uint8Array[] = [];
  let subtract: Subtractor | undefined;
  let index = from.frame;
  for await (const frame of readClip(clip, { from })) {
    subtract ??= createSubtractor(settings, frame);
    const response = subtract(frame.levels);
    if (index++ >= first && pictures.push(Buffer.concat([frame.levels, response])) === BLOCK_FRAMES) break;
  }
  return pictures;
}

/** A frame's grey levels, followed by the subtractor's response to it. */
export default defineTask('video/preview', async ({ block, frame }: { block: Block; frame: number }) => {
  const key = JSON.stringify(block);
  const pictures = blocks.get(key) ?? readBlock(block);
  blocks.set(key, pictures);
  pictures.catch(() => blocks.delete(key));
  const picture = (await pictures)[frame - block.first];
  if (!picture) throw new InputError(`${block.clip.path}: there is no frame ${frame}.`);
  return new Uint8Array(picture);
});
