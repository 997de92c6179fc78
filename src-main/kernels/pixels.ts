import { kernelFamily } from './addon';

interface PixelKernels {
  grey(rgb: Float32Array[], out: Float32Array): void;

  halve(values: Float32Array, width: number, height: number, out: Float32Array): void;
  halveBytes(
    bytes: Uint8Array,
    width: number,
    height: number,
    channels: number,
    channel: number,
    top: number,
    out: Float32Array,
  ): void;
  keepLargest(values: Float32Array, label: number, labels: Float32Array, largest: Float32Array): void;
}

export const pixelKernels: PixelKernels = kernelFamily('pixels');
