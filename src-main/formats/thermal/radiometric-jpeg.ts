import { InputError } from '#main/shared/input-error';
import { areaOf, type Size } from '#main/shared/window';
import { littleEndianCounts, parseFlirRecords, type ThermalCounts } from './flir-records';
import { frameSize, type JpegSegment, jpegSegments, segmentsOfKind } from './jpeg-segments';

export interface RadiometricJpeg extends ThermalCounts {
  /** Of the coloured picture, which a camera may have enlarged. */
  picture: Size;
}

const APP1 = 0xe1;
const APP3 = 0xe3;
/** After "FLIR\0" come a version, the part's number and the last part's number. */
const FLIR_PART_BYTES = 3;
/** The pixels of DJI's largest thermal picture. */
const LARGEST_THERMAL = 1280 * 1024;

const flirParts = (segments: JpegSegment[]): Buffer[] => segmentsOfKind(segments, APP1, 'FLIR\0');

/** From a JPEG's first bytes, so that an ordinary photograph need not be read whole. */
export function mayBeRadiometric(start: Buffer): boolean {
  const segments = jpegSegments(start);
  return flirParts(segments).length > 0 || segmentsOfKind(segments, APP3).length > 0;
}

/** DJI writes bare counts, at the picture's size or a half or quarter of it, and does not publish their conversion. */
function djiCounts(segments: JpegSegment[], picture: Size): ThermalCounts | null {
  const parts = segmentsOfKind(segments, APP3);
  const bytes = Buffer.concat(parts);
  const size = [1, 2, 4]
    .map((factor) => ({ width: picture.width / factor, height: picture.height / factor }))
    .find(
      (one) =>
        Number.isInteger(one.width) && Number.isInteger(one.height) && 2 * areaOf(one) === bytes.length,
    );
  if (size) return { ...size, counts: littleEndianCounts(bytes), response: null };
  // Other makers use these segments for other things.
  const isDji = segmentsOfKind(segments, APP1, 'Exif').some((exif) => exif.includes('DJI\0'));
  if (isDji && parts.length > 1 && areaOf(picture) <= LARGEST_THERMAL)
    throw new Error(`${bytes.length} bytes of counts for ${picture.width} x ${picture.height} px`);
  return null;
}

/** The 16-bit counts behind a thermal camera's coloured picture. Null for any other JPEG. `name` is for messages. */
export function parseRadiometricJpeg(file: Uint8Array, name: string): RadiometricJpeg | null {
  const segments = jpegSegments(Buffer.from(file.buffer, file.byteOffset, file.length));
  const flir = flirParts(segments);
  if (flir.length === 0 && segmentsOfKind(segments, APP3).length === 0) return null;
  try {
    const picture = frameSize(segments);
    if (!picture || areaOf(picture) === 0) throw new Error('it ends before its picture');
    if (flir.some((part, at) => part[1] !== at || part[2] !== flir.length - 1))
      throw new Error('a part of FLIR’s records is missing');
    const found = flir.length
      ? parseFlirRecords(Buffer.concat(flir.map((part) => part.subarray(FLIR_PART_BYTES))))
      : djiCounts(segments, picture);
    return found && { ...found, picture };
  } catch (error) {
    throw new InputError(
      `${name}: the thermal picture is truncated or damaged (${(error as Error).message}).`,
    );
  }
}
