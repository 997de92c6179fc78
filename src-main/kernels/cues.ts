import { kernelFamily } from './addon';

interface CueKernels {
  isolation(
    planes: Float32Array[],
    width: number,
    height: number,
    offsets: Int32Array,
    floor: number,
    out: Float32Array,
  ): void;
  addProminence(
    values: Float32Array,
    width: number,
    height: number,
    area: number,
    sign: -1 | 1,
    out: Float32Array,
  ): void;
  mix(p: number, a: Float32Array, q: number, b: Float32Array, out: Float32Array): void;
  addExponential(values: Float32Array, offset: number, total: Float32Array): void;
  clearSparse(fine: Float32Array, width: number, height: number, coarse: Float32Array[]): void;
  addEnlarged(coarse: Float32Array, width: number, height: number, fine: Float32Array): void;
}

export const cueKernels: CueKernels = kernelFamily('cues');
