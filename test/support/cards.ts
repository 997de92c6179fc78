import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createNoise2D } from 'simplex-noise';
import { seededRandom } from '#main/shared/random';

const TYPES = { text: 2, short: 3, long: 4, rational: 5, bytes: 1 };

function encoded(type, value) {
  if (type === 'text') return [Buffer.from(`${value}\0`), value.length + 1];
  if (type === 'bytes') return [Buffer.from(value), Buffer.byteLength(value)];
  const values = [value].flat();
  const fraction = (number) =>
    number < 400 ? [Math.round(number * 1e7), 1e7] : [Math.round(number * 1e3), 1e3];
  const words =
    type === 'short'
      ? Uint16Array.from(values)
      : Uint32Array.from(type === 'long' ? values : values.flatMap(fraction));
  return [Buffer.from(words.buffer), values.length];
}

/** A TIFF directory that starts at `at`. `tags` maps each number to a type and a value. */
function directory(tags, at) {
  const entries = Object.entries(tags);
  const table = Buffer.alloc(6 + 12 * entries.length);
  const parts = [table];
  table.writeUInt16LE(entries.length);
  for (const [index, [tag, [type, value]]] of entries.entries()) {
    const [bytes, count] = encoded(type, value);
    const entry = 2 + 12 * index;
    table.writeUInt16LE(Number(tag), entry);
    table.writeUInt16LE(TYPES[type], entry + 2);
    table.writeUInt32LE(count, entry + 4);
    if (bytes.length <= 4) bytes.copy(table, entry + 8);
    else {
      table.writeUInt32LE(at + Buffer.concat(parts).length, entry + 8);
      parts.push(bytes, Buffer.alloc(bytes.length % 2));
    }
  }
  return Buffer.concat(parts);
}

/** A synthetic 16-bit band file, as a camera writes it. `countAt(x, y)` gives its pixels. */
export function writeBandFile(path, countAt, options = {}) {
  const {
    width = 192,
    height = 144,
    xmp,
    exposure = 0.001,
    iso = 100,
    black,
    altitude = 200,
    make = 'MicaSense',
  } = options;
  const counts = Uint16Array.from({ length: width * height }, (_, at) =>
    Math.max(0, Math.min(65520, Math.round(countAt(at % width, Math.floor(at / width))))),
  );
  const time = (options.time ?? '2026-06-03T10:00:00').replaceAll('-', ':').replace('T', ' ');
  const exifAt = 8 + counts.byteLength;
  const exif = directory(
    { 33434: ['rational', exposure], 33437: ['rational', 2], 34855: ['short', iso], 36867: ['text', time] },
    exifAt,
  );
  const gpsAt = exifAt + exif.length;
  const gps = directory(
    {
      1: ['text', 'N'],
      2: ['rational', [48, 0, 0]],
      3: ['text', 'E'],
      4: ['rational', [11, 0, 0]],
      6: ['rational', altitude],
    },
    gpsAt,
  );
  const properties = Object.entries(xmp ?? {}).map(([name, value]) => `Camera:${name}="${value}"`);
  const camera = xmp && {
    271: ['text', make],
    700: ['bytes', `<x:xmpmeta><rdf:RDF><rdf:Description ${properties.join(' ')}/></rdf:RDF></x:xmpmeta>`],
    34665: ['long', exifAt],
    34853: ['long', gpsAt],
    ...(black && { 50714: ['short', [black, black, black, black]] }),
  };
  const layout = {
    256: ['long', width],
    257: ['long', height],
    258: ['short', 16],
    259: ['short', 1],
    262: ['short', 1],
  };
  const strip = {
    273: ['long', 8],
    277: ['short', 1],
    278: ['long', height],
    279: ['long', counts.byteLength],
  };
  const firstAt = gpsAt + gps.length;
  const header = Buffer.concat([Buffer.from('II*\0'), Buffer.from(Uint32Array.of(firstAt).buffer)]);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    Buffer.concat([
      header,
      Buffer.from(counts.buffer),
      exif,
      gps,
      directory({ ...layout, ...strip, ...camera }, firstAt),
    ]),
  );
  return path;
}

const noise = createNoise2D(seededRandom(3));
/** The reflectance of synthetic ground, from 0.05 to 0.35. */
export const field = (x, y) =>
  0.2 + 0.1 * Math.tanh(4 * noise(x / 23, y / 23)) + 0.05 * noise(x / 6, y / 6 + 9);

export const LENSES = { Blue: [4, -3], Green: [0, 0], Red: [-5, 2], NIR: [3, 6] };
export const ALBEDO = 0.5;
const A1 = 1.5e-4;
const BLACK = 4800;

/** A panel in its dark case, beside a QR code if it has a serial number. */
export async function panelScene(serial) {
  let symbol = { width: 0, data: [] };
  if (serial) {
    const require = createRequire(import.meta.url);
    const writer = require('zxing-wasm/writer');
    writer.prepareZXingModule({
      overrides: { wasmBinary: readFileSync(require.resolve('zxing-wasm/writer/zxing_writer.wasm')) },
    });
    ({ symbol } = await writer.writeBarcode(serial, { format: 'QRCode' }));
  }
  return (x, y) => {
    if (x < 12 || x > 180 || y < 22 || y > 122) return field(x, y);
    if (x >= 115 && x < 165 && y >= 47 && y < 97) return ALBEDO;
    const [column, row] = [x - 30, y - 42].map((px) => Math.floor(px / 3));
    const isInside = (margin) =>
      Math.min(column, row) >= -margin && Math.max(column, row) < symbol.width + margin;
    if (!serial || !isInside(3)) return 0.04;
    return isInside(0) && symbol.data[row * symbol.width + column] === 0 ? 0.04 : 0.6;
  };
}

/**
 * A synthetic capture of a MicaSense camera, by its maker's model. `sceneAt(x, y, band)` is reflectance in the green
 * lens's pixels, and `irradiance` the light on it. `sensed` is what a DLS 2 reads, if there is one.
 */
export function writeCapture(
  folder,
  number,
  sceneAt,
  { minute = number, irradiance = 1, sensed, xmp, ...options } = {},
) {
  return Object.entries(LENSES).map(([band, [right, down]], at) => {
    const exposure = 0.0004 + 0.0001 * at;
    const countAt = (x, y) => {
      const falloff = 1 - 1e-5 * ((x - 96) ** 2 + (y - 72) ** 2);
      const radiance = (sceneAt(x + right, y + down, band) * irradiance) / Math.PI;
      return BLACK + (65536 * radiance * falloff * exposure) / A1;
    };
    return writeBandFile(join(folder, `IMG_${String(number).padStart(4, '0')}_${at + 1}.tif`), countAt, {
      exposure,
      black: BLACK,
      time: new Date(Date.UTC(2026, 5, 3, 10, minute)).toISOString().slice(0, 19),
      xmp: {
        BandName: band,
        CaptureId: `capture${number}`,
        RadiometricCalibration: [A1, 0, 0],
        VignettingCenter: [96, 72],
        VignettingPolynomial: [0, -1e-5],
        ...(sensed && { HorizontalIrradiance: 100 * sensed }),
        ...xmp,
      },
      ...options,
    });
  });
}
