import type { GradedChannel } from './grading/grade';
import type { Window } from './window';

/** Small pictures of one place: true colour, then each band. */
export interface Chips {
  /** The part of the scene that they show. */
  window: Window;
  /** `picture` is a `data:` URL, and `observer` is who sees it so. */
  pictures: { label: string; picture: string; observer: GradedChannel['observer'] }[];
}

export const TRUE_COLOUR = 'True colour';
export const COLOUR_INFRARED = 'Colour infrared';
