import { kernelFamily } from './addon';

interface ChangeKernels {
  directions(values: Float32Array, width: number, height: number, out: Float32Array[]): void;
  steepness(planes: Float32Array[], width: number, height: number, out: Float32Array): void;
  correlateCells(
    still: Float32Array[],
    moving: Float32Array[],
    columns: number,
    rows: number,
    reach: number,
    out: Float32Array,
  ): void;
  tolerantDistance(
    a: Float32Array[],
    b: Float32Array[],
    width: number,
    height: number,
    out: Float32Array,
  ): void;
  discountShade(
    a: Float32Array[],
    b: Float32Array[],
    width: number,
    height: number,
    tint: Float32Array,
    reach: number,
    discount: number,
    distances: Float32Array,
  ): void;
  localQuantile(
    values: Float32Array,
    width: number,
    height: number,
    radius: number,
    share: number,
    out: Float32Array,
  ): void;
  lowestThird(planes: Float32Array[], out: Float32Array): void;
}

export const changeKernels: ChangeKernels = kernelFamily('change');
