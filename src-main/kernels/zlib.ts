import { kernelFamily } from './addon';

interface ZlibKernels {
  deflate(data: Uint8Array, out: Uint8Array): number;
}

const zlibKernels: ZlibKernels = kernelFamily('zlib');

/** At least one byte as a zlib stream, coded as literals and runs. */
export function deflate(data: Uint8Array): Uint8Array {
  const out = Buffer.allocUnsafeSlow(data.length + Math.ceil(data.length / 1000) + 32);
  return out.subarray(0, zlibKernels.deflate(data, out));
}
