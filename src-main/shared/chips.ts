import type { GradedChannel } from './grading/grade';
import { growWindow, type Window } from './window';

/** Small pictures of one place: true colour, then each band. */
export interface Chips {
  /** The part of the scene that they show. */
  window: Window;
  /** `picture` is a `data:` URL, and `observer` is who sees it so. */
  pictures: { label: string; picture: string; observer: GradedChannel['observer'] }[];
}

export const TRUE_COLOUR = 'True colour';
export const COLOUR_INFRARED = 'Colour infrared';

/** A detector may outline only a bonnet, so its chips are drawn as if that were up to this much wider on each side, m. */
const CONTEXT_M = 0.6;

export function withContext(bounds: Window, gsd: number | null): Window {
  const most = Math.max(bounds.width, bounds.height) / 2;
  return growWindow(bounds, gsd ? Math.round(Math.min(CONTEXT_M / gsd, most)) : 0);
}
