/** Peaks from the strongest down, as a score and how many it stands for. The weaker they are, the more share one. */
export type PeakTally = [score: number, count: number][];

/** An entry stands for at most this share of the peaks above it. */
const TALLY_STEP = 0.04;

export function mergeTallies(tallies: PeakTally[]): PeakTally {
  const merged: PeakTally = [];
  let above = 0;
  for (const [score, count] of tallies.flat().sort((a, b) => b[0] - a[0] || a[1] - b[1])) {
    const last = merged.at(-1);
    if (last && last[1] + count <= TALLY_STEP * above) {
      last[1] += count;
      last[0] += ((score - last[0]) * count) / last[1];
    } else merged.push([score, count]);
    above += count;
  }
  return merged;
}

export function tallyPeaks(scores: Float32Array): PeakTally {
  return mergeTallies([Array.from(scores, (score) => [score, 1])]);
}

/** The score that `rank` peaks reach. */
export function scoreAtRank(tally: PeakTally, rank: number): number {
  let above = 0;
  for (const [score, count] of tally) {
    above += count;
    if (above >= rank) return score;
  }
  return tally.at(-1)?.[0] ?? 0;
}
