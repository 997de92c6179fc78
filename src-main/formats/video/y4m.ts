import { InputError } from '#main/shared/input-error';
import type { VideoFrame } from '#main/shared/video/video';
import { areaOf, type Size } from '#main/shared/window';
import { type Stretch, stretchOf } from './stretch';

/** 8K video has 33 million. */
const MAX_PIXELS = 36e6;
const MAX_LINE = 1024;
const NEWLINE = 10;

export const GREY_Y4M: RegExp = /^YUV4MPEG2 [^\n]*\bCmono(9|1[026])?[ \n]/;

export function expectFrameSize(path: string, size: Size): void {
  if (areaOf(size) >= 1 && areaOf(size) <= MAX_PIXELS) return;
  throw new InputError(
    `${path}: a frame may hold up to ${MAX_PIXELS / 1e6} megapixels, and this has ${size.width} x ${size.height}.`,
  );
}

function parseHeader(line: string, path: string): Size & { rate: number; isDeep: boolean } {
  if (!GREY_Y4M.test(`${line}\n`)) throw new InputError(`${path}: the video's header is damaged.`);
  const [width, height] = [/ W(\d+)/, / H(\d+)/].map((field) => Number(field.exec(line)?.[1] ?? 0));
  expectFrameSize(path, { width, height });
  const [, frames, seconds] = / F([1-9]\d*):([1-9]\d*)/.exec(line) ?? [];
  return {
    width,
    height,
    rate: Number(frames) / Number(seconds),
    isDeep: GREY_Y4M.exec(`${line}\n`)?.[1] !== undefined,
  };
}

/**
 * The frames of a grey YUV4MPEG2 stream. Each reuses the memory of the last. Returns whether the stream was whole.
 * `stretchFor` is asked once, with the first frame, if they have more than 8 bits.
 */
export async function* parseY4m(
  chunks: AsyncIterable<Buffer> | Buffer[],
  path: string,
  stretchFor: (first: Uint16Array) => Stretch | Promise<Stretch> = stretchOf,
): AsyncGenerator<VideoFrame, boolean> {
  let header: ReturnType<typeof parseHeader> | undefined;
  let levels = new Uint8Array(0);
  let stored = levels;
  let stretch: Stretch | undefined;
  let line = '';
  let missing = 0;
  let index = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      if (header && missing > 0) {
        const copied = chunk.copy(stored, stored.length - missing, at);
        at += copied;
        missing -= copied;
        if (missing > 0) continue;
        const { width, height, rate, isDeep } = header;
        if (isDeep) {
          const counts = new Uint16Array(stored.buffer);
          stretch ??= await stretchFor(counts);
          stretch(counts, levels);
        }
        yield { width, height, levels, seconds: rate ? index++ / rate : null };
        continue;
      }
      const end = chunk.indexOf(NEWLINE, at);
      line += chunk.toString('latin1', at, end < 0 ? chunk.length : end);
      if (line.length > MAX_LINE) return false;
      if (end < 0) break;
      at = end + 1;
      if (!header) {
        header = parseHeader(line, path);
        levels = new Uint8Array(areaOf(header));
        stored = header.isDeep ? new Uint8Array(2 * levels.length) : levels;
      } else if (line.startsWith('FRAME')) missing = stored.length;
      else return false;
      line = '';
    }
  }
  return missing === 0 && line === '';
}

/** The parts of a grey YUV4MPEG2 file, which Bandsight reads without ffmpeg. */
export function* encodeY4m(
  { width, height }: Size,
  rate: number,
  frames: Iterable<Uint8Array>,
): Generator<Uint8Array> {
  yield Buffer.from(`YUV4MPEG2 W${width} H${height} F${rate}:1 Ip A1:1 Cmono XCOLORRANGE=FULL\n`);
  for (const frame of frames) yield Buffer.concat([Buffer.from('FRAME\n'), frame]);
}
