import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '#main/model/input-error';
import type { VideoFrame } from '#main/model/video';
import { areaOf } from '#main/model/window';
import { PICTURE_FILE, type PictureSamples, readPictureSamples } from '../picture/read-picture';
import { expectFrameSize } from './y4m';

/** In the order of their numbers, so that 10 follows 9. */
export async function frameFiles(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => PICTURE_FILE.test(name) && !name.startsWith('.'));
  return names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(folder, name));
}

/** Rec. 601 luma. */
function luma({ samples, channels }: PictureSamples): Uint8Array | Uint16Array {
  if (channels === 1) return samples;
  const grey = new Uint16Array(samples.length / channels);
  for (let i = 0, at = 0; i < grey.length; i++, at += channels) {
    grey[i] =
      channels < 3
        ? samples[at]
        : 0.299 * samples[at] + 0.587 * samples[at + 1] + 0.114 * samples[at + 2] + 0.5;
  }
  return grey;
}

/** Deep frames, such as thermal ones, use a sliver of their range. The first frame's, with a margin, becomes 0..255. */
function stretchOf(first: Uint8Array | Uint16Array): (value: number) => number {
  const sorted = first.toSorted();
  const span = Math.max(sorted[sorted.length - 1] - sorted[0], 170);
  return (value) => Math.max(0, Math.min(255, Math.round(42 + (170 * (value - sorted[0])) / span)));
}

/** A folder's pictures in grey. Returns the fault that ended them early, if any. */
export async function* readFrameFolder(
  folder: string,
  from: number,
): AsyncGenerator<VideoFrame, string | null> {
  const files = await frameFiles(folder);
  if (files.length === 0) return 'it holds no PNG, JPEG or WebP frames';
  const first = await readPictureSamples(files[0]);
  const { width, height, sampleBytes } = first;
  expectFrameSize(files[0], first);
  const stretch = sampleBytes === 2 ? stretchOf(luma(first)) : null;
  const levels = new Uint8Array(areaOf(first));
  for (const file of files.slice(from)) {
    const picture = await readPictureSamples(file).catch((error: Error) => error);
    if (picture instanceof Error) return picture.message;
    if (picture.width !== width || picture.height !== height || picture.sampleBytes !== sampleBytes) {
      throw new InputError(
        `${file}: its size or depth differs from the first frame's, which is ${width} x ${height}.`,
      );
    }
    levels.set(stretch ? luma(picture).map(stretch) : luma(picture));
    yield { width, height, levels, seconds: null };
  }
  return null;
}
