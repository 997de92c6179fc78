import { kernelFamily } from './addon';

interface LocalRxKernels {
  localRx(
    planes: Float32Array[],
    weights: Uint8Array,
    width: number,
    height: number,
    cell: number,
    inner: number,
    outer: number,
    ridge: number,
    out: Float32Array,
  ): void;
}

export const localRxKernels: LocalRxKernels = kernelFamily('local_rx');
