import { readFileSync } from 'node:fs';
import { requireNow } from '#main/require-now';
import type { Point } from '#main/shared/target';
import type { Size } from '#main/shared/window';

type Reader = typeof import('zxing-wasm/reader');

export interface QrCode {
  text: string;
  /** In turn around it, px. */
  corners: Point[];
}

let loaded: Reader | undefined;

function loadReader(): Reader {
  if (loaded) return loaded;
  loaded = requireNow('zxing-wasm/reader') as Reader;
  // Left to itself, it would fetch its code from the network.
  const wasmBinary = new Uint8Array(readFileSync(requireNow.resolve('zxing-wasm/reader/zxing_reader.wasm')))
    .buffer;
  loaded.prepareZXingModule({ overrides: { wasmBinary } });
  return loaded;
}

/** The first QR code in a picture of 4 bytes a pixel. */
export async function readQrCode(data: Uint8ClampedArray, { width, height }: Size): Promise<QrCode | null> {
  const [code] = await loadReader().readBarcodes({ data, width, height } as ImageData, {
    formats: ['QRCode'],
    tryInvert: false,
    maxNumberOfSymbols: 1,
  });
  if (!code) return null;
  const { topLeft, topRight, bottomRight, bottomLeft } = code.position;
  return { text: code.text, corners: [topLeft, topRight, bottomRight, bottomLeft].map(({ x, y }) => [x, y]) };
}
