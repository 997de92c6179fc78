import { kernelFamily } from './addon';

interface MosaicKernels {
  claim(
    nodes: Float32Array[],
    step: number,
    capture: number,
    width: number,
    height: number,
    costs: Float32Array,
    owners: Int32Array,
  ): void;
  draw(
    planes: Float32Array[],
    planeWidth: number,
    planeHeight: number,
    gains: Float32Array[],
    nodes: Float32Array[],
    step: number,
    capture: number,
    width: number,
    height: number,
    owners: Int32Array,
    out: Float32Array[],
  ): void;
}

export const mosaicKernels: MosaicKernels = kernelFamily('mosaic');
