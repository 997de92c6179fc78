import { GRID_PRESETS, type Grids } from '#main/shared/prediction/training-settings';

type Row = [
  epsilon: number,
  c: number,
  trees: number,
  minLeaf: number,
  minSplit: number,
  features: 'sqrt' | 'all',
  fraction: number,
  rounds: number,
  eta: number,
  depth: number,
  lambda: number,
];

/** Hupel and Stütz (2023), Table 4, by target group and band. */
const TABLE_4: Record<string, Record<string, Row>> = {
  any: {
    blue: [0.00412, 0.044, 46, 3, 15, 'sqrt', 1.0, 200, 0.05, 6, 2.5],
    green: [0.00162, 0.06, 46, 3, 7, 'sqrt', 1.0, 400, 0.025, 2, 0.001],
    red: [0.0041, 0.041, 28, 2, 16, 'sqrt', 0.8, 450, 0.1, 2, 30],
    eir: [0.0018, 0.022, 14, 1, 8, 'sqrt', 0.9, 275, 0.04, 6, 0.1],
    nir: [0.00112, 0.026, 28, 1, 4, 'sqrt', 1.0, 125, 0.05, 4, 0.001],
    lwir: [0.00747, 0.1, 23, 1, 3, 'sqrt', 0.8, 475, 0.1, 2, 25],
  },
  green: {
    blue: [0.00068, 0.038, 41, 3, 5, 'sqrt', 1.0, 125, 0.065, 4, 0.1],
    green: [0.00202, 0.038, 14, 1, 5, 'sqrt', 0.8, 100, 0.075, 4, 0.25],
    red: [0.00163, 0.1, 28, 1, 2, 'all', 1.0, 150, 0.06, 4, 0.001],
    eir: [0.00538, 0.041, 23, 2, 16, 'sqrt', 0.6, 75, 0.08, 2, 0.001],
    nir: [0.00748, 0.014, 10, 13, 19, 'all', 0.5, 75, 0.095, 2, 0.001],
    lwir: [0.00835, 0.089, 10, 4, 11, 'sqrt', 0.8, 300, 0.1, 2, 27.5],
  },
  grey: {
    blue: [0.01, 0.093, 32, 5, 8, 'all', 0.9, 200, 0.1, 2, 1.0],
    green: [0.00689, 0.03, 23, 4, 6, 'sqrt', 1.0, 150, 0.05, 4, 0.5],
    red: [0.00996, 0.018, 19, 11, 2, 'all', 0.5, 100, 0.095, 2, 50],
    eir: [0.00989, 0.086, 23, 2, 2, 'all', 0.6, 100, 0.06, 2, 5.0],
    nir: [0.00985, 0.028, 19, 9, 11, 'sqrt', 0.9, 125, 0.045, 2, 0.5],
    lwir: [0.00428, 0.021, 10, 14, 7, 'all', 0.5, 375, 0.1, 2, 27.5],
  },
  yellow: {
    blue: [0.00144, 0.08, 14, 5, 9, 'sqrt', 1.0, 100, 0.1, 6, 0.1],
    green: [0.00705, 0.081, 14, 4, 14, 'sqrt', 0.5, 225, 0.075, 8, 0.25],
    red: [0.00847, 0.096, 41, 3, 2, 'sqrt', 0.8, 75, 0.095, 6, 0.1],
    eir: [0.00299, 0.006, 10, 1, 7, 'all', 1.0, 125, 0.06, 4, 0.1],
    nir: [0.00138, 0.001, 28, 2, 2, 'sqrt', 0.6, 125, 0.095, 2, 50],
    lwir: [0.00668, 0.1, 37, 4, 12, 'all', 1.0, 200, 0.09, 12, 0.1],
  },
};

/** Table 4's one setting. Another group takes that of `any`, and another band is searched on the quick grid. */
export function paperGrids(group: string, band: string): Grids {
  const rows = Object.hasOwn(TABLE_4, group) ? TABLE_4[group] : TABLE_4.any;
  if (!Object.hasOwn(rows, band)) return GRID_PRESETS.quick;
  const [epsilon, c, trees, minLeaf, minSplit, features, fraction, rounds, eta, depth, lambda] = rows[band];
  return {
    svr: { epsilon: [epsilon], c: [c] },
    forest: {
      trees: [trees],
      minLeaf: [minLeaf],
      minSplit: [minSplit],
      features: [features],
      fraction: [fraction],
    },
    boosting: { rounds: [rounds], eta: [eta], depth: [depth], lambda: [lambda] },
  };
}
