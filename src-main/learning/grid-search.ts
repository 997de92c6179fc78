import type { Split } from './splits';

/** The values to try for each parameter. */
export type Grid<Settings> = { [Name in keyof Settings]: Settings[Name][] };

export interface GridSearch<Settings> {
  best: Settings;
  /** Each candidate's loss, as the mean over the folds weighted by their test rows. */
  losses: number[];
}

/** Every combination; the last parameter varies fastest. */
export function expandGrid<Settings extends object>(grid: Grid<Settings>): Settings[] {
  return Object.entries<unknown[]>(grid).reduce<object[]>(
    (partial, [name, values]) =>
      partial.flatMap((settings) => values.map((value) => ({ ...settings, [name]: value }))),
    [{}],
  ) as Settings[];
}

/**
 * The candidate with the least cross-validated loss, the first among equals. `lossesOn` judges all candidates on one
 * fold, so that they can share a kernel matrix, bins or trees.
 */
export function gridSearch<Settings>(
  candidates: Settings[],
  splits: Split[],
  lossesOn: (fold: Split, index: number) => number[],
): GridSearch<Settings> {
  const tested = splits.reduce((sum, { test }) => sum + test.length, 0);
  const byFold = splits.map(lossesOn);
  const losses = candidates.map((_, candidate) =>
    splits.reduce((sum, { test }, fold) => sum + (byFold[fold][candidate] * test.length) / tested, 0),
  );
  const best = losses.reduce((least, loss, index) => (loss < losses[least] ? index : least), 0);
  return { best: candidates[best], losses };
}

export function meanSquaredError(predicted: ArrayLike<number>, actual: ArrayLike<number>): number {
  let squares = 0;
  for (let i = 0; i < actual.length; i++) squares += (predicted[i] - actual[i]) ** 2;
  return squares / actual.length;
}

export function errorRate(predicted: ArrayLike<number>, actual: ArrayLike<number>): number {
  let wrong = 0;
  for (let i = 0; i < actual.length; i++) if (predicted[i] !== actual[i]) wrong++;
  return wrong / actual.length;
}
