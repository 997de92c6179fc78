/** The share of a deep frame's pixels, at each end of its range, that may be dead or hot. */
const FAULTY_SHARE = 0.002;
/** The first deep frame spans these grey levels, which leaves a margin for what is warmer or colder. */
const DARKEST = 42;
const SPAN = 170;

/** Writes a deep frame as grey levels. */
export type Stretch = (values: ArrayLike<number>, levels: Uint8Array) => void;

/** Deep frames, such as thermal ones, use a sliver of their range. Whole counts are never spread apart. */
export function stretchOf(first: ArrayLike<number>, isWhole: boolean = true): Stretch {
  const sorted = Float32Array.from(first).filter(Number.isFinite).sort();
  const faulty = Math.floor(FAULTY_SHARE * sorted.length);
  const low = sorted[faulty];
  const span = Math.max(sorted[sorted.length - 1 - faulty] - low, isWhole ? SPAN : 0) || 1;
  return (values, levels) => {
    for (let at = 0; at < levels.length; at++)
      levels[at] = Math.max(0, Math.min(255, Math.round(DARKEST + (SPAN * (values[at] - low)) / span)));
  };
}
