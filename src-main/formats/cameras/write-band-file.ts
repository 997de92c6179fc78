import type { Point } from '#main/shared/target';
import type { Size } from '#main/shared/window';
import { escapeXml } from '../read-xml';
import { encodeDirectory, Rationals } from '../tiff/tiff-writer';
import type { Tags } from '../tiff/write-tags';

/** One lens's picture, with what a multispectral camera writes beside it. */
export interface RawBand extends Size {
  counts: Uint16Array;
  make: string;
  model: string;
  /** ISO 8601. */
  capturedAt: string;
  exposureSeconds: number;
  focalMm: number;
  pixelsPerMm: number;
  blackLevel: number;
  position: { lonLat: Point; altitude: number } | null;
  /** Properties of Pix4D's Camera namespace. */
  xmp: Record<string, string | number | number[]>;
}

const HEADER_BYTES = 8;

const rationals = (denominator: number, ...values: number[]): Rationals =>
  new Rationals(values.flatMap((value) => [Math.round(value * denominator), denominator]));

function gpsTags({ lonLat: [longitude, latitude], altitude }: NonNullable<RawBand['position']>): Tags {
  const inParts = (degrees: number): Rationals =>
    rationals(1e6, Math.floor(degrees), Math.floor((degrees * 60) % 60), (degrees * 3600) % 60);
  return {
    1: latitude < 0 ? 'S' : 'N',
    2: inParts(Math.abs(latitude)),
    3: longitude < 0 ? 'W' : 'E',
    4: inParts(Math.abs(longitude)),
    5: Uint8Array.of(altitude < 0 ? 1 : 0),
    6: rationals(1000, Math.abs(altitude)),
  };
}

function xmpPacket(properties: RawBand['xmp']): Uint8Array {
  const elements = Object.entries(properties).map(
    ([name, value]) => `<Camera:${name}>${escapeXml(`${value}`)}</Camera:${name}>`,
  );
  return new TextEncoder().encode(
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
      `<rdf:Description xmlns:Camera="http://pix4d.com/camera/1.0">${elements.join('')}</rdf:Description></rdf:RDF></x:xmpmeta>`,
  );
}

/** A 16-bit TIFF in one strip, with its EXIF, GPS and XMP after the pixels. */
export function encodeBandFile(band: RawBand): Buffer {
  const { width, height, counts, position } = band;
  const parts: Uint8Array[] = [
    Buffer.from('49492a0000000000', 'hex'),
    new Uint8Array(counts.buffer, counts.byteOffset, counts.byteLength),
  ];
  function append(tags: Tags): Uint32Array {
    const start = parts.reduce((sum, part) => sum + part.length, 0);
    parts.push(encodeDirectory(start, tags, 4).bytes);
    return Uint32Array.of(start);
  }
  const exif = append({
    33434: rationals(1e9, band.exposureSeconds), // ExposureTime
    34855: Uint16Array.of(100), // ISO
    36867: band.capturedAt.replaceAll('-', ':').replace('T', ' '), // DateTimeOriginal
    37386: rationals(1e6, band.focalMm), // FocalLength
    41486: rationals(1e6, band.pixelsPerMm), // FocalPlaneXResolution
    41487: rationals(1e6, band.pixelsPerMm), // FocalPlaneYResolution
    41488: Uint16Array.of(4), // FocalPlaneResolutionUnit: mm
  });
  const gps = position ? append(gpsTags(position)) : undefined;
  const [first] = append({
    256: Uint32Array.of(width), // ImageWidth
    257: Uint32Array.of(height), // ImageLength
    258: Uint16Array.of(16), // BitsPerSample
    259: Uint16Array.of(1), // Compression: none
    262: Uint16Array.of(1), // PhotometricInterpretation: black is zero
    271: band.make,
    272: band.model,
    273: Uint32Array.of(HEADER_BYTES), // StripOffsets
    277: Uint16Array.of(1), // SamplesPerPixel
    278: Uint32Array.of(height), // RowsPerStrip
    279: Uint32Array.of(counts.byteLength), // StripByteCounts
    700: xmpPacket(band.xmp),
    34665: exif,
    34853: gps,
    50714: Uint16Array.of(band.blackLevel),
  });
  const bytes = Buffer.concat(parts);
  bytes.writeUInt32LE(first, 4);
  return bytes;
}
