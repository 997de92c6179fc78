import type { ThermalResponse } from '#main/shared/imagery/calibration';
import { areaOf, type Size } from '#main/shared/window';
import { decodePlainPng, parsePlainPng } from '../picture/plain-png';

export interface ThermalCounts extends Size {
  /** Row by row from the top. They rise with temperature. */
  counts: Uint16Array;
  /** Null where the camera gives no constants. */
  response: ThermalResponse | null;
}

/** The layout is that of ExifTool's documentation of FLIR's tags. */
const RAW_DATA = 0x01;
const CAMERA_INFO = 0x20;
const ENTRY_BYTES = 0x20;
const RAW_DATA_START = 0x20;
const CAMERA_INFO_BYTES = 0x310;
const MOST_PIXELS = 2 ** 24;
const ZERO_CELSIUS_K = 273.15;

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
/** Each record starts with the number 2, in its own byte order. */
const isLittleEndian = (record: Buffer): boolean => record.readUInt16LE(0) < 0x100;

function recordOf(file: Buffer, type: number): Buffer | null {
  const view = viewOf(file);
  // The format's version is about 100.
  const isLittle = view.getUint32(0x14, true) < 200;
  const directory = view.getUint32(0x18, isLittle);
  for (let entry = 0; entry < view.getUint32(0x1c, isLittle); entry++) {
    const at = directory + entry * ENTRY_BYTES;
    if (view.getUint16(at, isLittle) !== type) continue;
    const start = view.getUint32(at + 0x0c, isLittle);
    return file.subarray(start, start + view.getUint32(at + 0x10, isLittle));
  }
  return null;
}

export function littleEndianCounts(bytes: Buffer): Uint16Array {
  return new Uint16Array(new Uint8Array(bytes).buffer);
}

const swapped = (counts: Uint16Array): Uint16Array => counts.map((count) => (count << 8) | (count >> 8));
const roughness = (counts: Uint16Array): number =>
  counts.reduce((sum, count, at) => sum + Math.abs(count - counts[Math.max(0, at - 1)]), 0);

function countsOf(record: Buffer): Omit<ThermalCounts, 'response'> {
  const isLittle = isLittleEndian(record);
  const size = {
    width: viewOf(record).getUint16(2, isLittle),
    height: viewOf(record).getUint16(4, isLittle),
  };
  if (areaOf(size) === 0 || areaOf(size) > MOST_PIXELS) throw new Error(`${size.width} x ${size.height} px`);
  const data = record.subarray(RAW_DATA_START);
  const png = parsePlainPng(data);
  if (png) {
    if (png.width !== size.width || png.height !== size.height || png.channels !== 1 || png.sampleBytes !== 2)
      throw new Error('the counts are not of their declared size');
    // Most cameras write the PNG in the wrong byte order, and nothing says which do. The right order is the smooth one.
    const counts = decodePlainPng(png) as Uint16Array;
    return { ...size, counts: roughness(counts) <= roughness(swapped(counts)) ? counts : swapped(counts) };
  }
  if (data.length < 2 * areaOf(size)) throw new Error('the counts are cut short');
  const counts = littleEndianCounts(data.subarray(0, 2 * areaOf(size)));
  return { ...size, counts: isLittle ? counts : swapped(counts) };
}

/** FLIR's model: the camera sees the object, what that reflects, the air, and any window (Minkina and Dudzik 2009). */
function responseOf(record: Buffer): ThermalResponse | null {
  if (record.length < CAMERA_INFO_BYTES) return null;
  const float = (at: number): number => viewOf(record).getFloat32(at, isLittleEndian(record));
  const planck = {
    r: float(0x58) / float(0x30c),
    b: float(0x5c),
    f: float(0x60),
    o: viewOf(record).getInt32(0x308, isLittleEndian(record)),
  };
  const countsAt = (kelvin: number): number => planck.r / (Math.exp(planck.b / kelvin) - planck.f) - planck.o;
  const [emissivity, distanceM, reflectedK, airK, windowK] = [0x20, 0x24, 0x28, 0x2c, 0x30].map(float);
  const throughWindow = float(0x34) || 1;
  // Some cameras give a percentage.
  const humidity = float(0x3c) > 2 ? float(0x3c) / 100 : float(0x3c);
  const airC = airK - ZERO_CELSIUS_K;
  const water = humidity * Math.exp(1.5587 + 6.939e-2 * airC - 2.7816e-4 * airC ** 2 + 6.8455e-7 * airC ** 3);
  const [alpha1, alpha2, beta1, beta2, share] = [0x70, 0x74, 0x78, 0x7c, 0x80].map(float);
  const passing = (alpha: number, beta: number): number =>
    Math.exp(-Math.sqrt(distanceM) * (alpha + beta * Math.sqrt(water)));
  const throughAir = share * passing(alpha1, beta1) + (1 - share) * passing(alpha2, beta2);
  const stray =
    throughWindow *
      (throughAir * (1 - emissivity) * countsAt(reflectedK) + (1 - throughAir) * countsAt(airK)) +
    (1 - throughWindow) * countsAt(windowK);
  const seen = emissivity * throughAir * throughWindow;
  const isSound = [planck.r, planck.b, seen].every((term) => term > 0 && term < Infinity);
  return isSound && Number.isFinite(stray) ? { kind: 'thermal', ...planck, stray, seen } : null;
}

/** Reads the FFF file that a FLIR JPEG holds. Null where it has no counts. Throws on damage. */
export function parseFlirRecords(file: Buffer): ThermalCounts | null {
  if (!/^[AF]FF\0/.test(file.toString('latin1', 0, 4))) throw new Error('FLIR’s records have no header');
  const raw = recordOf(file, RAW_DATA);
  const camera = recordOf(file, CAMERA_INFO);
  return raw && { ...countsOf(raw), response: camera && responseOf(camera) };
}
