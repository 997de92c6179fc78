import { InputError } from '../input-error';

export const ALGORITHMS = ['CNT', 'GMG', 'GSOC', 'MOG', 'KNN', 'MOG2', 'MEDIAN', 'NONE'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];
/** A background subtractor, or track-before-detect. */
export type Method = Algorithm | 'TBD';
export const METHODS: Method[] = [...ALGORITHMS, 'TBD'];

export interface Parameter {
  label: string;
  /** A switch is 0 or 1. */
  kind: 'whole' | 'real' | 'switch';
  /** The range that the tuner searches: Table 1 of the paper. */
  low: number;
  high: number;
  /** OpenCV's default, which may lie outside that range. */
  usual: number;
}

export type ParameterValues = Record<string, number>;

export interface MethodSettings {
  method: Method;
  parameters: ParameterValues;
  /** A response above this, 0..254, is foreground. Masks answer 127 for shadow and 255 for foreground. */
  threshold: number;
}

const whole = (label: string, low: number, high: number, usual: number): Parameter => ({
  label,
  kind: 'whole',
  low,
  high,
  usual,
});
const share = (label: string, usual: number): Parameter => ({
  label,
  kind: 'real',
  low: 0.01,
  high: 1,
  usual,
});
const toggle = (label: string, usual: number): Parameter => ({
  label,
  kind: 'switch',
  low: 0,
  high: 1,
  usual,
});

const adaptive = (varThreshold: number): Record<string, Parameter> => ({
  learningRate: share('Learning rate (0 follows the history)', 0),
  history: whole('History, frames', 1, 200, 500),
  varThreshold: whole('Variance threshold', 1, 255, varThreshold),
  detectShadows: toggle('Detect shadows', 1),
});

export const PARAMETERS: Record<Method, Record<string, Parameter>> = {
  CNT: {
    minPixelStability: whole('Least stability, frames', 10, 20, 15),
    maxPixelStability: whole('Greatest stability, frames', 600, 1200, 900),
    isParallel: toggle('Parallel (no effect)', 1),
    useHistory: toggle('Use history', 1),
  },
  GMG: {
    initializationFrames: whole('Initialisation frames', 1, 200, 120),
    decisionThreshold: share('Decision threshold', 0.8),
  },
  GSOC: {
    cameraCompensation: toggle('Camera compensation', 0),
    samples: whole('Samples', 2, 30, 20),
    replaceRate: share('Replace rate', 0.003),
    propagationRate: share('Propagation rate', 0.01),
    hitsThreshold: whole('Hits threshold', 1, 255, 32),
  },
  MOG: {
    history: whole('History, frames', 1, 200, 200),
    mixtures: whole('Mixtures', 1, 20, 5),
    backgroundRatio: share('Background ratio', 0.7),
    noiseSigma: share('Noise sigma', 15),
  },
  KNN: adaptive(400),
  MOG2: adaptive(16),
  MEDIAN: {
    history: whole('History, samples', 1, 200, 15),
    historyDelta: whole('Frames between samples', 1, 30, 5),
    decisionThreshold: whole('Decision threshold', 1, 255, 10),
  },
  NONE: {},
  TBD: { maxSpeed: whole('Greatest speed, px a frame', 1, 4, 2) },
};

export const THRESHOLD: Parameter = whole('Threshold', 0, 254, 100);
const USUAL_THRESHOLDS: Partial<Record<Method, number>> = { MEDIAN: 20, NONE: 200, TBD: 51 };

/** What a user may set: the tuner's range, widened to hold the default. */
export function allowedRange({ low, high, usual }: Parameter): [number, number] {
  return [Math.min(low, usual), Math.max(high, usual)];
}

/** A method's defaults with some values changed. `threshold` may be among them. */
export function settingsFor(method: Method, changes: ParameterValues = {}): MethodSettings {
  const known = new Map(Object.entries({ ...PARAMETERS[method], threshold: THRESHOLD }));
  for (const [name, value] of Object.entries(changes)) {
    const parameter = known.get(name);
    if (!parameter)
      throw new InputError(`${method} has no parameter ${name}. It has ${[...known.keys()].join(', ')}.`);
    const [low, high] = allowedRange(parameter);
    const isWhole = parameter.kind !== 'real';
    if (!(value >= low && value <= high) || (isWhole && !Number.isInteger(value))) {
      throw new InputError(
        `${name}: expected a ${isWhole ? 'whole ' : ''}number from ${low} to ${high}, got ${value}.`,
      );
    }
  }
  const { threshold = USUAL_THRESHOLDS[method] ?? THRESHOLD.usual, ...chosen } = changes;
  const usual = Object.entries(PARAMETERS[method]).map(([name, parameter]) => [name, parameter.usual]);
  return { method, parameters: { ...Object.fromEntries(usual), ...chosen }, threshold };
}
