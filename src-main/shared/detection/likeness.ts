import type { Window } from '../window';

/** What a view looks like, as far as a search measured it. */
export interface Measured {
  bounds: Window;
  sizeM: number | null;
  contrasts: Record<string, number>;
}

/** A view's size and its contrast in each band, on scales where a like step is a like change. */
export interface Traits {
  /** Only traits of the same bands compare. */
  bands: string;
  values: number[];
}

/** An outline's size changes more from view to view than a contrast does. */
const SIZE_WEIGHT = 0.7;

export function traitsOf({ bounds, sizeM, contrasts }: Measured): Traits {
  const size = sizeM ?? Math.max(bounds.width, bounds.height);
  return {
    bands: Object.keys(contrasts).join(),
    values: [SIZE_WEIGHT * Math.log(size), ...Object.values(contrasts).map(Math.asinh)],
  };
}

/** The root mean square of the differences: about 0.7 where every contrast doubles. Infinite for other bands, or none. */
export function unlikeness(a: Traits, b: Traits): number {
  if (a.bands !== b.bands || a.bands === '') return Infinity;
  let sum = 0;
  for (let at = 0; at < a.values.length; at++) sum += (a.values[at] - b.values[at]) ** 2;
  return Math.sqrt(sum / a.values.length);
}

/** Two views of one thing are mostly less unlike than this. */
export const ALIKE = 0.4;
