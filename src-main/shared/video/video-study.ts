import { ALGORITHMS, type Algorithm, type MethodSettings } from './subtractors';
import { type Clip, type ClipDetections, describeObjectScore, type ObjectScore } from './video';

export const SHAPES = ['plus', 'disc', 'square', 'wing'] as const;
export const PATHS = ['line', 'circle', 'weave'] as const;
/** `balanced` weighs the aircraft's pixels up to the background's; `printed` is equations 6 and 7 as they stand. */
export const WEIGHTINGS = ['balanced', 'unweighted', 'printed'] as const;
/** `patience` ends after 10 generations without gain; `paper` at a faultless mask or 20,000 generations. */
export const STOPPING_RULES = ['patience', 'paper'] as const;

export type Weighting = (typeof WEIGHTINGS)[number];
export type StoppingRule = (typeof STOPPING_RULES)[number];

export interface Aircraft {
  shape: (typeof SHAPES)[number];
  /** Across, px. It may be below 1. */
  size: number;
  /** Grey levels added to the sky; negative for a dark aircraft. */
  contrast: number;
  path: (typeof PATHS)[number];
}

/** A synthetic sequence with exact truth. The aircraft enters after a third of the frames. */
export interface TrialPlan {
  /** Generated cloud, where null. */
  background: Clip | null;
  side: number;
  frames: number;
  aircraft: Aircraft;
  /** The standard deviation of the added noise, in grey levels. */
  noise: number;
  seed: number;
}

export const PAPER_TRIAL: Omit<TrialPlan, 'background' | 'seed'> = {
  side: 300,
  frames: 900,
  aircraft: { shape: 'plus', size: 9, contrast: 100, path: 'line' },
  noise: 10,
};

export interface PixelScore {
  precision: number;
  recall: number;
  specificity: number;
  f1: number;
  /** Their sum, 0..4. */
  fitness: number;
}

export interface Generation {
  best: number;
  mean: number;
}

export interface Tuning {
  settings: MethodSettings;
  score: PixelScore | ObjectScore;
  generations: Generation[];
  evaluations: number;
}

export interface StudyDesign {
  algorithms: Algorithm[];
  noiseLevels: number[];
  repeats: number;
  side: number;
  frames: number;
}

export const STUDY_PRESETS: Record<'quick' | 'paper', StudyDesign> = {
  quick: { algorithms: [...ALGORITHMS], noiseLevels: [0, 25, 50, 75], repeats: 2, side: 64, frames: 150 },
  paper: {
    algorithms: [...ALGORITHMS],
    noiseLevels: Array.from({ length: 20 }, (_, step) => (100 * step) / 19),
    repeats: 10,
    side: PAPER_TRIAL.side,
    frames: PAPER_TRIAL.frames,
  },
};

/** The tuned settings are tested again with this much more noise. */
export const EXTRA_NOISE: number[] = [0, 10, 20];

export interface StudyCase {
  algorithm: Algorithm;
  noise: number;
  repeat: number;
  settings: MethodSettings;
  /** For each of EXTRA_NOISE. */
  fitness: number[];
}

export interface CurvePoint {
  noise: number;
  mean: number;
  /** Half of the 95 % interval of the mean; null with one repeat. */
  margin: number | null;
}

export interface Study {
  cases: StudyCase[];
  /** Best first. `fitness` is the paper's Table 2, and `curves` its Figure 8, for each of EXTRA_NOISE. */
  ranking: { algorithm: Algorithm; fitness: number[]; curves: CurvePoint[][] }[];
  /** The paper's Table 3. Unlike the rest, it depends on the machine. */
  timings: { algorithm: Algorithm; msPerFrame: number; msPerMegapixel: number }[];
  recommendation: {
    /** Both null where the automatic choice should stay. A study of release 0.1.0 has no settings. */
    algorithm: Algorithm | null;
    settings?: MethodSettings | null;
    byNoise: { noise: number; algorithm: Algorithm }[];
    text: string;
  };
}

/** What the forms of the Video screen ask for. Each is kept with its result, as `asked`. */
export interface VideoForms {
  /** Null settings are chosen by the noise. */
  detect: { settings: MethodSettings | null; faint: boolean };
  tune: { algorithm: Algorithm; aircraft: Aircraft; noise: number };
  study: { preset: keyof typeof STUDY_PRESETS; algorithms: Algorithm[]; aircraft: Aircraft };
}

export interface ClipResults {
  detections: (ClipDetections & { asked?: VideoForms['detect'] }) | null;
  tuning: (Tuning & { asked?: VideoForms['tune'] }) | null;
  study: (Study & { asked?: VideoForms['study'] }) | null;
}

export function describeTuning({ score }: Tuning): string {
  if (!('fitness' in score)) return describeObjectScore(score);
  const parts = (['precision', 'recall', 'specificity', 'f1'] as const).map(
    (name) => `${name.replace('f1', 'F1')} ${score[name].toFixed(3)}`,
  );
  return `Fitness ${score.fitness.toFixed(4)} of 4 on a synthetic aircraft: ${parts.join(', ')}.`;
}

/** The paper's Tables 2 and 3 side by side, below a header. */
export function studyTable({ ranking, timings }: Study): string[][] {
  const rows = ranking.map(({ algorithm, fitness }) => {
    const timing = timings.find((timed) => timed.algorithm === algorithm);
    return [
      algorithm,
      ...fitness.map((value) => value.toFixed(4)),
      `${timing?.msPerFrame.toFixed(3)}`,
      `${timing?.msPerMegapixel.toFixed(2)}`,
    ];
  });
  return [
    ['Algorithm', ...EXTRA_NOISE.map((extra) => `Fitness +${extra}`), 'ms at 300 x 300', 'ms a megapixel'],
    ...rows,
  ];
}
