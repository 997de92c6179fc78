import { kernelFamily } from './addon';

type Unpack<Values> = (
  bytes: Uint8Array,
  type: number,
  first: number,
  pixelStep: number,
  rowStep: number,
  width: number,
  height: number,
  noData: number,
  plane: Values,
  planeFirst: number,
  planeWidth: number,
) => void;

interface SampleKernels {
  unpack: Unpack<Float32Array>;
  unpackExact: Unpack<Float64Array>;
  pack(
    plane: Float32Array,
    first: number,
    planeWidth: number,
    width: number,
    height: number,
    type: number,
    low: number,
    high: number,
    noData: number,
    tile: Uint8Array,
    side: number,
  ): void;
  widenBits(packed: Uint8Array, bits: number, rowSamples: number, rows: number, out: Uint8Array): void;
  keepCovered(coverage: Float32Array, plane: Float32Array): void;
  keepCoveredExact(coverage: Float64Array, plane: Float64Array): void;
  countValues(values: Float32Array, counts: Uint32Array): void;
}

export const sampleKernels: SampleKernels = kernelFamily('samples');
