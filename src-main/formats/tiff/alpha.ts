import { InputError } from '#main/shared/input-error';
import { readChunks } from './chunks';
import type { Layout } from './layout';

/** Where the picture is looked at, as fractions of its height, and how much of a row, px. */
const ROWS = [0.5, 0.25, 0.75];
const WIDTH = 512;

/** 1, 255, 4095, 65535 and so on: each writer's alpha has one of these for "opaque", whatever its type. */
const isOpaque = (value: number): boolean => Number.isInteger(Math.log2(value + 1));

/**
 * Whether a sample that is marked as alpha holds measurements. GDAL marks the fourth band of any 8-bit file so,
 * near-infrared included. A mask is opaque over most of what it shows, even with feathered edges.
 */
export async function holdsMeasurements(layout: Layout, key: string, sample: number): Promise<boolean> {
  const width = Math.min(layout.width, WIDTH);
  let shown = 0;
  let opaque = 0;
  for (const row of ROWS) {
    const window = { x: (layout.width - width) >> 1, y: Math.floor(row * layout.height), width, height: 1 };
    const [values = []] = await readChunks(layout, key, {
      window,
      samples: [sample],
      noData: Number.NaN,
      exact: false,
    }).catch((error) => {
      // Damage is reported when the pixels are wanted.
      if (error instanceof InputError) return [];
      throw error;
    });
    for (const value of values) {
      if (value > 0) shown++;
      if (value > 0 && isOpaque(value)) opaque++;
    }
    // Nearly every mask is settled by one look.
    if (opaque === width) return false;
  }
  return opaque < shown / 2;
}
