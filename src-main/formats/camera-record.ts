import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { requireNow } from '#main/require-now';
import type { Band } from '#main/shared/band';
import type { CameraRecord } from '#main/shared/raster';
import { elementsNamed, parseXml, textOf } from './read-xml';
import { inNanometres } from './wavelengths';

/** A larger file is a mosaic, whose EXIF describes only one of the captures in it. */
const MAX_CAPTURE_BYTES = 64 * 2 ** 20;

/** An XMP property's values, whether it is written as an attribute, an element or a list. */
export type Xmp = (property: string) => string[];

export function parseXmp(text: string): Xmp {
  const descriptions = text ? elementsNamed(parseXml(text), 'Description') : [];
  return (property) =>
    descriptions.flatMap(({ [property]: value = [] }) => {
      if (typeof value === 'string') return value;
      const items = value.flatMap((element) => elementsNamed(element, 'li'));
      return (items.length ? items : value).map((item) => textOf(item) ?? '');
    });
}

/** What Pix4D's Camera namespace, which MicaSense, Parrot and DJI write, says of a file's band. */
export function bandOfXmp(xmp: Xmp, index: number, { sampleType }: Band): Partial<Band> {
  const name = xmp('BandName')[index];
  if (!name) return {};
  const centre = xmp('CentralWavelength')[index] ?? xmp('BandFreq')[index];
  const isRadiometric = /^lwir$/i.test(name) && sampleType === 'uint16' && xmp('CaptureId').length > 0;
  return {
    name,
    ...inNanometres(centre, xmp('WavelengthFWHM')[index]),
    ...(isRadiometric && { unit: 'centikelvin' }),
  };
}

/** EXIF's and TIFF's "2026:06:03 14:30:00" as ISO 8601; null where it is no time. */
export function parseTagTime(text: unknown): string | null {
  const [, year, month, day, time] = /^(\d{4})[:-](\d\d)[:-](\d\d)[ T](\d\d:\d\d:\d\d)/.exec(`${text}`) ?? [];
  const iso = `${year}-${month}-${day}T${time}`;
  return Number.isNaN(Date.parse(iso)) ? null : iso;
}

/** The time and place in a TIFF capture's EXIF; undefined where it has neither. */
export async function readCameraRecord(path: string, xmp: Xmp): Promise<CameraRecord | undefined> {
  return (await stat(path)).size > MAX_CAPTURE_BYTES ? undefined : recordIn(await readFile(path), xmp);
}

/** A JPEG's EXIF is one of its first segments, each of at most 64 kB. */
const JPEG_TAG_BYTES = 2 ** 18;

export async function readJpegRecord(path: string): Promise<CameraRecord | undefined> {
  const start = await buffer(createReadStream(path, { end: JPEG_TAG_BYTES })).catch(() => null);
  return start ? recordIn(start, parseXmp('')) : undefined;
}

async function recordIn(bytes: Buffer, xmp: Xmp): Promise<CameraRecord | undefined> {
  const exifr: typeof import('exifr') = requireNow('exifr');
  // Damaged EXIF does not spoil the pixels.
  const exif =
    (await exifr.parse(bytes, { reviveValues: false, translateValues: false }).catch(() => null)) ?? {};
  const time = parseTagTime(exif.DateTimeOriginal);
  const { longitude, latitude, GPSAltitude: height, GPSAltitudeRef: below } = exif;
  // A camera without a fix writes zeros.
  const hasFix =
    Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90 && (longitude !== 0 || latitude !== 0);
  const altitude = Number.isFinite(height) ? (Number(below?.[0] ?? below) === 1 ? -height : height) : null;
  const captureId = xmp('CaptureId')[0] ?? xmp('CaptureUUID')[0] ?? null;
  if (!time && !hasFix && !captureId) return undefined;
  return {
    captureId,
    model: [exif.Make, exif.Model].filter(Boolean).join(' ') || null,
    capturedAt: time,
    position: hasFix ? { longitude, latitude, altitude } : null,
  };
}
