import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { InputError } from '#main/shared/input-error';
import type { Clip, VideoFrame } from '#main/shared/video/video';
import { counted } from '#main/shared/wording';
import { fingerprint } from '../fingerprint';
import { PICTURE_FILE } from '../picture/read-picture';
import { decodeWithFfmpeg } from './ffmpeg';
import { frameFiles, readFrameFolder } from './frame-folder';
import { GREY_Y4M, parseY4m } from './y4m';

/** A frame to start from. Its time, where an earlier pass found it, lets the decoder seek. */
export interface ClipStart {
  frame: number;
  seconds: number | null;
}

interface ReadOptions {
  from?: ClipStart;
  warn?(text: string): void;
}

type Frames = AsyncGenerator<VideoFrame, string | null>;

/** Half of the shortest time between frames that we expect. */
const SAME_TIME_S = 0.0005;

export async function describeClip(path: string): Promise<Clip> {
  const found = await stat(path);
  const parts = found.isDirectory()
    ? await Promise.all((await frameFiles(path)).map((file) => stat(file)))
    : [found];
  return { path: resolve(path), stamp: fingerprint(parts.map(({ size, mtimeMs }) => [size, mtimeMs])) };
}

async function* readGreyY4m(path: string): Frames {
  const isWhole = yield* parseY4m(createReadStream(path, { highWaterMark: 2 ** 20 }), path);
  return isWhole ? null : 'it ends in mid-frame';
}

/** The frames, and the index of the first, which is `from` or earlier. */
async function openFrames(path: string, { frame, seconds }: ClipStart): Promise<[Frames, number]> {
  const found = await stat(path);
  if (found.isDirectory()) return [readFrameFolder(path, frame), frame];
  if (!found.isFile() || PICTURE_FILE.test(path)) {
    throw new InputError(`${path}: this is not a video. For a sequence of pictures, give their folder.`);
  }
  if (GREY_Y4M.test(await text(createReadStream(path, { end: 255 })))) return [readGreyY4m(path), 0];
  if (frame > 0 && seconds) {
    // Some containers cannot seek exactly, so a seek is trusted only if it lands on the frame's known time.
    for await (const landed of decodeWithFfmpeg(path, seconds - SAME_TIME_S)) {
      if (Math.abs(Number(landed.seconds) - seconds) >= 2 * SAME_TIME_S) break;
      return [decodeWithFfmpeg(path, seconds - SAME_TIME_S), frame];
    }
  }
  return [decodeWithFfmpeg(path, 0), 0];
}

/** The one decoder, for analysis and for the screen. Each frame reuses the memory of the last. */
export async function* readClip(
  { path }: Clip,
  { from = { frame: 0, seconds: null }, warn }: ReadOptions = {},
): AsyncGenerator<VideoFrame> {
  let [frames, index] = await openFrames(path, from);
  try {
    let next = await frames.next();
    for (; !next.done; next = await frames.next()) if (index++ >= from.frame) yield next.value;
    const fault = next.value?.replace(/\.$/, '');
    if (index < 2) {
      throw new InputError(
        `${path}: this is not a video that can be read (${fault ?? 'it has fewer than two frames'}).`,
      );
    }
    if (fault)
      warn?.(
        `${path}: the clip is truncated or damaged (${fault}). Its ${counted(index, 'readable frame')} were used.`,
      );
  } finally {
    await frames.return(null);
  }
}
