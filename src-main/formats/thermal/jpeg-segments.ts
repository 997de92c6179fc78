import type { Size } from '#main/shared/window';

export interface JpegSegment {
  marker: number;
  /** What follows the length. The last is cut short if the bytes end in it. */
  data: Buffer;
}

const START_OF_SCAN = 0xda;
/** Baseline, extended and progressive. */
const STARTS_OF_FRAME = [0xc0, 0xc1, 0xc2];

/** The segments before the compressed picture, as far as they are sound. None if the bytes are no JPEG. */
export function jpegSegments(file: Buffer): JpegSegment[] {
  const segments: JpegSegment[] = [];
  if (file[0] !== 0xff || file[1] !== 0xd8) return segments;
  for (let at = 2; at + 4 <= file.length && file[at] === 0xff && file[at + 1] !== START_OF_SCAN; ) {
    // Any marker may be padded with 0xff.
    if (file[at + 1] === 0xff) {
      at++;
      continue;
    }
    const end = at + 2 + file.readUInt16BE(at + 2);
    segments.push({ marker: file[at + 1], data: file.subarray(at + 4, end) });
    at = end;
  }
  return segments;
}

export function frameSize(segments: JpegSegment[]): Size | null {
  const frame = segments.find(({ marker, data }) => STARTS_OF_FRAME.includes(marker) && data.length >= 5);
  return frame ? { width: frame.data.readUInt16BE(3), height: frame.data.readUInt16BE(1) } : null;
}

/** The data of the segments of one kind, after the text that each starts with. */
export function segmentsOfKind(segments: JpegSegment[], kind: number, start: string = ''): Buffer[] {
  return segments
    .filter(({ marker, data }) => marker === kind && data.toString('latin1', 0, start.length) === start)
    .map(({ data }) => data.subarray(start.length));
}
