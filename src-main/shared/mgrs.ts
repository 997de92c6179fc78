import { forward } from 'mgrs';
import type { Point } from './target';

/** To the metre. Empty near the poles, which MGRS leaves to another grid. */
export function mgrsOf(lonLat: Point): string {
  return lonLat[1] >= -80 && lonLat[1] <= 84
    ? forward(lonLat, 5).replace(/^(\d+\D)(\D\D)(\d{5})/, '$1 $2 $3 ')
    : '';
}
