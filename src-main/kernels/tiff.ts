import { kernelFamily } from './addon';

interface TiffKernels {
  decodeLzw(data: Uint8Array, out: Uint8Array): number;
  decodePackBits(data: Uint8Array, out: Uint8Array): number;
  undoPredictor(bytes: Uint8Array, predictor: number, width: number, channels: number, size: number): void;
  applyPredictor(bytes: Uint8Array, predictor: number, width: number, size: number): void;
}

export const tiffKernels: TiffKernels = kernelFamily('tiff');
