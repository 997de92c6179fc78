import { DEFAULT_SEED } from '../random';

/** The values to try for each parameter of the paper's Table 4. */
export type Grids = {
  svr: Record<'epsilon' | 'c', number[]>;
  forest: Record<'trees' | 'minLeaf' | 'minSplit' | 'fraction', number[]> & {
    features: ('sqrt' | 'all' | number)[];
  };
  boosting: Record<'rounds' | 'eta' | 'depth' | 'lambda', number[]>;
};

export const GRID_PRESETS: Record<'standard' | 'quick', Grids> = {
  standard: {
    svr: { epsilon: [0.0005, 0.001, 0.002, 0.005, 0.01], c: [0.001, 0.003, 0.01, 0.03, 0.1] },
    forest: {
      trees: [14, 28, 46],
      minLeaf: [1, 3, 9],
      minSplit: [5],
      features: ['sqrt', 'all'],
      fraction: [0.8],
    },
    boosting: { rounds: [50, 100, 150], eta: [0.1], depth: [2, 4, 6], lambda: [1, 25] },
  },
  quick: {
    svr: { epsilon: [0.001, 0.005], c: [0.01, 0.1] },
    forest: { trees: [14, 28], minLeaf: [1, 5], minSplit: [5], features: ['sqrt'], fraction: [0.8] },
    boosting: { rounds: [40, 80], eta: [0.1], depth: [2, 3], lambda: [5] },
  },
};

export interface TrainingSettings {
  /** The target groups to train besides `any`; null is all. */
  groups: string[] | null;
  contextBand: string;
  /** Rank NDVI, NDRE, GNDVI and BNDVI too. */
  indices: boolean;
  /** Which split's figures come first. Both are always measured. */
  split: 'held-out' | 'random';
  /** `paper` is Table 4's settings, without a search. */
  grids: Grids | 'paper';
  seed: number;
}

/** What the Training screen asks for. */
export interface TrainingForm extends TrainingSettings {
  /** With none, every flight is used. */
  flightIds: number[];
}

export const DEFAULT_TRAINING: TrainingSettings = {
  groups: null,
  contextBand: 'vis',
  indices: false,
  split: 'held-out',
  grids: GRID_PRESETS.standard,
  seed: DEFAULT_SEED,
};
