import type { Window } from './window';

/** Small pictures of one place: true colour, then each band. */
export interface Chips {
  /** The part of the scene that they show. */
  window: Window;
  /** `picture` is a `data:` URL. */
  pictures: { label: string; picture: string }[];
}
