import { sampleKernels } from '#main/kernels/samples';
import { tiffKernels } from '#main/kernels/tiff';
import { deflate } from '#main/kernels/zlib';
import type { SampleType } from '#main/shared/band';
import type { Plane } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { SAMPLE_TYPES } from '../samples';

export interface TileCoding {
  sampleType: Exclude<SampleType, 'float64'>;
  /** Null declares none. */
  noData: number | null;
  compress: boolean;
  /** px */
  tileSide: number;
}

/** Differences suit measurements; the runs of a class map compress better without. */
export function predictorOf({ sampleType, compress }: TileCoding): number {
  return !compress || sampleType === 'uint8' ? 1 : sampleType === 'float32' ? 3 : 2;
}

/** The stored bytes of the tile at `place`, from a plane that covers `window`. */
export function encodeTile(plane: Plane, window: Window, place: Window, coding: TileCoding): Uint8Array {
  const { code, bytes, low, high } = SAMPLE_TYPES[coding.sampleType];
  const side = coding.tileSide;
  const isFull = place.width === side && place.height === side;
  const tile = isFull ? Buffer.allocUnsafeSlow(side * side * bytes) : new Uint8Array(side * side * bytes);
  const first = (place.y - window.y) * window.width + place.x - window.x;
  sampleKernels.pack(
    plane,
    first,
    window.width,
    place.width,
    place.height,
    code,
    low,
    high,
    coding.noData ?? Number.NaN,
    tile,
    side,
  );
  if (!coding.compress) return tile;
  if (predictorOf(coding) > 1) tiffKernels.applyPredictor(tile, predictorOf(coding), side, bytes);
  return deflate(tile);
}
