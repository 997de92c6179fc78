import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '#main/shared/input-error';
import { inNaturalOrder } from '#main/shared/natural-order';
import type { VideoFrame } from '#main/shared/video/video';
import { areaOf, type Size, wholeWindow } from '#main/shared/window';
import { PICTURE_FILE, type PictureSamples, readPictureSamples } from '../picture/read-picture';
import { readRadiometricJpeg } from '../thermal/open-radiometric';
import { openTiff, TIFF_FILE } from '../tiff/open-tiff';
import { stretchOf } from './stretch';
import { expectFrameSize } from './y4m';

const FRAME_FILE = [PICTURE_FILE, TIFF_FILE];

interface GreyFrame extends Size {
  grey: Uint8Array | Uint16Array | Float32Array;
  depth: 'byte' | 'deep' | 'real';
}

/** In the order of their numbers, so that 10 follows 9. */
export async function frameFiles(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter(
    (name) => FRAME_FILE.some((ending) => ending.test(name)) && !name.startsWith('.'),
  );
  return names.sort(inNaturalOrder).map((name) => join(folder, name));
}

/** Rec. 601. */
const luma = (red: number, green: number, blue: number): number => 0.299 * red + 0.587 * green + 0.114 * blue;

function greyOf({ samples, channels }: PictureSamples): Uint8Array | Uint16Array {
  if (channels === 1) return samples;
  const grey = new Uint16Array(samples.length / channels);
  for (let i = 0, at = 0; i < grey.length; i++, at += channels)
    grey[i] = channels < 3 ? samples[at] : luma(samples[at], samples[at + 1], samples[at + 2]) + 0.5;
  return grey;
}

async function readFrame(path: string): Promise<GreyFrame> {
  // A thermal camera stretches its coloured picture anew for each frame.
  const thermal = await readRadiometricJpeg(path);
  if (thermal) return { width: thermal.width, height: thermal.height, grey: thermal.counts, depth: 'deep' };
  if (PICTURE_FILE.test(path)) {
    const picture = await readPictureSamples(path);
    const { width, height, sampleBytes } = picture;
    return { width, height, grey: greyOf(picture), depth: sampleBytes === 2 ? 'deep' : 'byte' };
  }
  const source = await openTiff(path, {});
  const { width, height, bands } = source.info;
  expectFrameSize(path, source.info);
  const [first, green, blue] = await source.read(
    wholeWindow(source.info),
    0,
    bands.length < 3 ? [0] : [0, 1, 2],
  );
  const { sampleType } = bands[0];
  const depth = sampleType === 'uint8' ? 'byte' : sampleType.startsWith('float') ? 'real' : 'deep';
  const rounding = depth === 'real' ? 0 : 0.5;
  const grey = blue ? first.map((red, i) => luma(red, green[i], blue[i]) + rounding) : first;
  return { width, height, grey, depth };
}

/** A folder's pictures in grey. Returns the fault that ended them early, if any. */
export async function* readFrameFolder(
  folder: string,
  from: number,
): AsyncGenerator<VideoFrame, string | null> {
  const files = await frameFiles(folder);
  if (files.length === 0) return 'it holds no PNG, TIFF, JPEG or WebP frames';
  const first = await readFrame(files[0]);
  const { width, height, depth } = first;
  expectFrameSize(files[0], first);
  const stretch = depth === 'byte' ? null : stretchOf(first.grey, depth === 'deep');
  const levels = new Uint8Array(areaOf(first));
  for (const file of files.slice(from)) {
    const frame = await readFrame(file).catch((error: Error) => error);
    if (frame instanceof Error) return frame.message;
    if (frame.width !== width || frame.height !== height || frame.depth !== depth) {
      throw new InputError(
        `${file}: its size or depth differs from the first frame's, which is ${width} x ${height}.`,
      );
    }
    if (stretch) stretch(frame.grey, levels);
    else levels.set(frame.grey);
    yield { width, height, levels, seconds: null };
  }
  return null;
}
