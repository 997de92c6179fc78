import { sampleKernels } from '#main/kernels/samples';
import type { SampleType } from '#main/shared/band';
import { intersect, type Window } from '#main/shared/window';

/** `code` is how the kernels know the type, and `format` is TIFF's SampleFormat. */
export const SAMPLE_TYPES: Record<
  SampleType,
  { code: number; bytes: number; format: number; low: number; high: number }
> = {
  int8: { code: 0, bytes: 1, format: 2, low: -128, high: 127 },
  uint8: { code: 1, bytes: 1, format: 1, low: 0, high: 255 },
  int16: { code: 2, bytes: 2, format: 2, low: -32768, high: 32767 },
  uint16: { code: 3, bytes: 2, format: 1, low: 0, high: 65535 },
  int32: { code: 4, bytes: 4, format: 2, low: -(2 ** 31), high: 2 ** 31 - 1 },
  uint32: { code: 5, bytes: 4, format: 1, low: 0, high: 2 ** 32 - 1 },
  float32: { code: 6, bytes: 4, format: 3, low: -Infinity, high: Infinity },
  float64: { code: 7, bytes: 8, format: 3, low: -Infinity, high: Infinity },
};

/** A plane, or its exact form for samples that a 32-bit float would round. */
export type Values = Float32Array | Float64Array;

/** Room for values that the caller is about to fill. Zeroing it first would cost a pass over memory. */
export function allocateValues(count: number, exact: boolean): Values {
  const { buffer } = Buffer.allocUnsafeSlow(count * (exact ? 8 : 4));
  return exact ? new Float64Array(buffer, 0, count) : new Float32Array(buffer, 0, count);
}

/** Little-endian samples that cover a window. Steps are counted in samples. */
export interface SampleBlock {
  bytes: Uint8Array;
  type: SampleType;
  window: Window;
  pixelStep: number;
  rowStep: number;
  /** NaN where there is none. */
  noData: number;
}

/** Copies the band that starts at sample `first` of the block into the part of `plane` that it overlaps. */
export function unpackBand(block: SampleBlock, first: number, plane: Values, window: Window): void {
  const { x, y, width, height } = intersect(block.window, window);
  const { bytes, type, pixelStep, rowStep, noData } = block;
  const start = first + (y - block.window.y) * rowStep + (x - block.window.x) * pixelStep;
  const unpack = plane instanceof Float32Array ? sampleKernels.unpack : sampleKernels.unpackExact;
  const planeStart = (y - window.y) * window.width + x - window.x;
  unpack(
    bytes,
    SAMPLE_TYPES[type].code,
    start,
    pixelStep,
    rowStep,
    width,
    height,
    noData,
    plane as never,
    planeStart,
    window.width,
  );
}

export function keepCovered(coverage: Values, plane: Values): void {
  if (plane instanceof Float32Array) sampleKernels.keepCovered(coverage as Float32Array, plane);
  else sampleKernels.keepCoveredExact(coverage as Float64Array, plane);
}

export function swapBytes(bytes: Uint8Array, sampleBytes: number): void {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (sampleBytes > 1) buffer[`swap${(8 * sampleBytes) as 16 | 32 | 64}`]();
}

const LARGEST_FLOAT32 = 3.4028234663852886e38;

/** A no-data value as written in a header. The largest float32 is often printed rounded, and means itself. */
export function parseNoData(text: string | undefined, type: SampleType): number {
  const value = Number.parseFloat(text ?? '');
  const isLargest = type === 'float32' && Math.abs(Math.abs(value) / LARGEST_FLOAT32 - 1) < 2e-6;
  return isLargest ? Math.sign(value) * LARGEST_FLOAT32 : value;
}
