import type { Features } from '#main/learning/features';
import { median } from '#main/shared/median';

const GRID_STEP_NM = 2;
const LONGEST_GRID = 2500;
/** Samples further apart than this, and than three of the library's usual steps, have a gap between them. */
const SHORTEST_GAP_NM = 25;
/** A detector's step can be told from the spectrum's own slope only where it is sampled this finely. */
const FINE_SAMPLING_NM = 5;
const STEP_RATIO = 8;
const SMALLEST_STEP = 1e-3;
const NEIGHBOURS = [-4, -3, -2, 2, 3, 4];

/**
 * Finds where a spectrometer changes detector: a jump, in most spectra, that is far larger than those beside it.
 * Each spectrum is shifted from there on so that it runs straight through. Returns the wavelengths.
 */
export function removeSteps(wavelengthsNm: number[], rows: Float32Array[]): number[] {
  const probed = rows.filter((_, row) => row % Math.ceil(rows.length / 60) === 0);
  const jumps = wavelengthsNm.map((_, at) =>
    median(probed.map((row) => Math.abs(row[at] - row[at - 1])).filter((jump) => jump >= 0)),
  );
  const steps = [...jumps.keys()].filter((at) => {
    const isFine = wavelengthsNm[at + 1] - wavelengthsNm[at - 2] <= 3 * FINE_SAMPLING_NM;
    return (
      isFine &&
      jumps[at] > SMALLEST_STEP &&
      [-1, 1, ...NEIGHBOURS].every((offset) => jumps[at] > STEP_RATIO * jumps[at + offset])
    );
  });
  for (const at of steps) {
    for (const row of rows) {
      const excess = row[at] - row[at - 1] - (row[at - 1] - row[at - 2] + row[at + 1] - row[at]) / 2;
      for (let later = at; !Number.isNaN(excess) && later < row.length; later++) row[later] -= excess;
    }
  }
  return steps.map((at) => wavelengthsNm[at]);
}

/** Puts spectra on an even grid, or with `asTheyAre` leaves a scene's bands where they are. */
export function resample(
  wavelengthsNm: number[],
  rows: Float32Array[],
  asTheyAre: boolean,
): { gridNm: number[]; planes: Features; coverage: number[] } {
  const xs = asTheyAre ? [...wavelengthsNm.keys()] : wavelengthsNm;
  const first = xs[0];
  const last = xs[xs.length - 1];
  const step = Math.max(GRID_STEP_NM, Math.ceil((last - first) / LONGEST_GRID));
  const grid = asTheyAre
    ? xs
    : Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, at) => first + at * step);
  const longestBridge = asTheyAre
    ? 1
    : Math.max(SHORTEST_GAP_NM, 3 * median(xs.slice(1).map((x, at) => x - xs[at])));

  const planes = grid.map(() => new Float32Array(rows.length));
  const counts = new Int32Array(grid.length);
  for (const [index, row] of rows.entries()) {
    let before = -1;
    let after = 0;
    for (let at = 0; at < grid.length; at++) {
      for (; after < xs.length && (xs[after] < grid[at] || Number.isNaN(row[after])); after++) {
        if (!Number.isNaN(row[after])) before = after;
      }
      const isBetween = before >= 0 && after < xs.length;
      const span = isBetween ? xs[after] - xs[before] : Infinity;
      planes[at][index] = isBetween
        ? row[before] + ((grid[at] - xs[before]) / span) * (row[after] - row[before])
        : row[before < 0 ? after : before];
      if (span <= longestBridge || xs[after] === grid[at]) counts[at]++;
    }
  }
  return {
    gridNm: asTheyAre ? wavelengthsNm : grid,
    planes,
    coverage: Array.from(counts, (count) => count / rows.length),
  };
}
