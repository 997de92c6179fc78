import { randomLcg } from 'd3-random';

/** Uniform in [0, 1). */
export type Random = () => number;

export const DEFAULT_SEED = 1;

/** A stream fixed by its whole-number seeds. Give each independent piece of work its own, as in `(seed, fold)`. */
export function seededRandom(...seeds: number[]): Random {
  // Neighbouring seeds would start an LCG on neighbouring values, so they are hashed first.
  let hash = 0x9e3779b9;
  for (const seed of seeds) {
    hash = Math.imul(hash ^ (hash >>> 16) ^ seed, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  }
  return randomLcg(((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32);
}
