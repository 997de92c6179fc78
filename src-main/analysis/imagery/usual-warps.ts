import { type BandAlignment, distanceBetween } from '#main/shared/imagery/alignment';
import type { Size } from '#main/shared/window';

/** A match that is worse than this share of the best in a flight is chance. */
const SHARE_OF_BEST = 0.4;

/** Of one band's fits in several captures, those that can be believed. */
export function soundFits<Fit extends BandAlignment>(fits: Fit[]): Fit[] {
  const aligned = fits.filter(({ isAligned }) => isAligned);
  const best = Math.max(...aligned.map(({ correlation }) => correlation));
  return aligned.filter(({ correlation }) => correlation >= SHARE_OF_BEST * best);
}

/** The sound fit that is nearest to all the others, so that one which took the wrong row of a crop is passed over. */
export function usualFit<Fit extends BandAlignment>(fits: Fit[], size: Size): Fit | null {
  const sound = soundFits(fits).sort((a, b) => b.correlation - a.correlation);
  const distances = sound.map(({ warp }) =>
    sound.reduce((sum, other) => sum + distanceBetween(warp, other.warp, size), 0),
  );
  return sound[distances.indexOf(Math.min(...distances))] ?? null;
}
