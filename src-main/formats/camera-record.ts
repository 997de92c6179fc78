import type { Band } from '#main/shared/band';
import type { CameraRecord } from '#main/shared/raster';
import type { Tags, Xmp } from './cameras/read-tags';
import { inNanometres } from './wavelengths';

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

/** The time and place in a capture's tags; undefined where they have neither. */
export function cameraRecordOf({ exif, xmp }: Tags): CameraRecord | undefined {
  const time = parseTagTime(exif.DateTimeOriginal);
  const [longitude, latitude, height] = [exif.longitude, exif.latitude, exif.GPSAltitude].map(Number);
  // A camera without a fix writes zeros.
  const hasFix =
    Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90 && (longitude !== 0 || latitude !== 0);
  const altitude = Number.isFinite(height) ? (Number(exif.GPSAltitudeRef) === 1 ? -height : height) : null;
  const captureId = xmp('CaptureId')[0] ?? xmp('CaptureUUID')[0] ?? null;
  if (!time && !hasFix && !captureId) return undefined;
  return {
    captureId,
    model: [exif.Make, exif.Model].filter(Boolean).join(' ') || null,
    capturedAt: time,
    position: hasFix ? { longitude, latitude, altitude } : null,
  };
}
