import { kernelFamily } from './addon';

interface PngKernels {
  unfilter(filtered: Uint8Array, height: number, pixelBytes: number, out: Uint8Array): void;
}

export const pngKernels: PngKernels = kernelFamily('png');
