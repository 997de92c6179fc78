import { consensusKernels, mixtureKernels, motionKernels, subtractorKernels } from '#main/kernels/motion';
import { InputError } from '#main/shared/input-error';
import { DEFAULT_SEED } from '#main/shared/random';
import type { Method, MethodSettings, ParameterValues } from '#main/shared/video/subtractors';
import { areaOf, type Size } from '#main/shared/window';

/** Takes a clip's frames in order, and answers 0..255 for each pixel. Each answer reuses the memory of the last. */
export type Subtractor = (levels: Uint8Array) => Uint8Array;

interface Step extends Size {
  frame: Uint8Array;
  model: Uint8Array;
  response: Uint8Array;
  /** The frame's index. */
  time: number;
  seed: number;
}

interface Recipe {
  bytesPerPixel(parameters: ParameterValues): number;
  apply(step: Step, parameters: ParameterValues): void;
}

const MAX_MODEL_BYTES = 1.5 * 2 ** 30;
/** Room for a model's padding and alignment. */
const SPARE_PIXELS = 1024;
/** Track-before-detect tries this many speeds along each axis. */
const SPEEDS = 13;

/** Early frames weigh more, so that the model forms quickly. */
function learningRate({ learningRate: rate, history }: ParameterValues, time: number): number {
  return rate > 0 && time > 0 ? rate : 1 / Math.min(2 * (time + 1), history);
}

/** Frames between renewals of KNN's three memories, which together imitate an exponential fade to 70, 40 and 10 %. */
function renewalPeriods(rate: number): Int32Array {
  const ages = [0.7, 0.4, 0.1].map((left) => Math.floor(Math.log(left) / Math.log(1 - rate)) + 1);
  return Int32Array.from(ages, (age, memory) =>
    Math.min(2 ** 30, Math.floor((age - (ages[memory - 1] ?? 0)) / 7) + 1),
  );
}

/** How far along, in reading order, an object of each velocity has moved by now. */
function velocityOffsets({ width, height, time }: Step, maxSpeed: number): Int32Array {
  const moved = (step: number): number => Math.round(time * maxSpeed * ((2 * step) / (SPEEDS - 1) - 1));
  const pixels = width * height;
  return Int32Array.from({ length: SPEEDS ** 2 }, (_, velocity) => {
    const offset = moved(Math.floor(velocity / SPEEDS)) * width + moved(velocity % SPEEDS);
    return ((offset % pixels) + pixels) % pixels;
  });
}

const RECIPES: Record<Method, Recipe> = {
  CNT: {
    bytesPerPixel: () => 8,
    apply: ({ frame, model, time, response }, p) =>
      subtractorKernels.cnt(
        frame,
        model,
        time,
        p.minPixelStability,
        p.maxPixelStability,
        p.useHistory,
        response,
      ),
  },
  GMG: {
    bytesPerPixel: () => 69,
    apply: ({ frame, width, height, model, time, response }, p) =>
      subtractorKernels.gmg(
        frame,
        width,
        height,
        model,
        time,
        p.initializationFrames,
        p.decisionThreshold,
        response,
      ),
  },
  GSOC: {
    bytesPerPixel: ({ samples }) => 8 * samples + 13,
    apply: ({ frame, width, height, model, time, seed, response }, p) =>
      consensusKernels.gsoc(
        frame,
        width,
        height,
        model,
        time,
        seed,
        p.cameraCompensation,
        p.samples,
        p.replaceRate,
        p.propagationRate,
        p.hitsThreshold,
        response,
      ),
  },
  MOG: {
    bytesPerPixel: ({ mixtures }) => 16 * mixtures + 1,
    apply: ({ frame, model, time, response }, p) =>
      mixtureKernels.mog(
        frame,
        model,
        1 / Math.min(time + 1, p.history),
        p.mixtures,
        p.backgroundRatio,
        p.noiseSigma,
        response,
      ),
  },
  KNN: {
    bytesPerPixel: () => 43,
    apply: ({ frame, model, time, seed, response }, p) =>
      subtractorKernels.knn(
        frame,
        model,
        renewalPeriods(learningRate(p, time)),
        seed,
        p.varThreshold,
        p.detectShadows,
        response,
      ),
  },
  MOG2: {
    bytesPerPixel: () => 61,
    apply: ({ frame, model, time, response }, p) =>
      mixtureKernels.mog2(frame, model, learningRate(p, time), p.varThreshold, p.detectShadows, response),
  },
  MEDIAN: {
    bytesPerPixel: ({ history }) => 2 * history + 1,
    apply: ({ frame, model, time, response }, p) =>
      subtractorKernels.median(frame, model, time, p.history, p.historyDelta, p.decisionThreshold, response),
  },
  NONE: { bytesPerPixel: () => 0, apply: ({ frame, response }) => response.set(frame) },
  TBD: {
    bytesPerPixel: () => 2 * SPEEDS ** 2 + 24,
    apply: (step, { maxSpeed }) =>
      motionKernels.accumulateTracks(
        step.frame,
        step.width,
        step.height,
        step.model,
        step.time,
        velocityOffsets(step, maxSpeed),
        step.response,
      ),
  },
};

export function createSubtractor(
  { method, parameters }: Omit<MethodSettings, 'threshold'>,
  { width, height }: Size,
  seed: number = DEFAULT_SEED,
): Subtractor {
  const { bytesPerPixel, apply } = RECIPES[method];
  const bytes = bytesPerPixel(parameters) * (areaOf({ width, height }) + SPARE_PIXELS);
  if (bytes > MAX_MODEL_BYTES) {
    throw new InputError(
      `${method} would need ${(bytes / 2 ** 30).toFixed(1)} GB for frames of ${width} x ${height}, and may use 1.5. Choose another method or a shorter history.`,
    );
  }
  const model = new Uint8Array(bytes);
  const response = new Uint8Array(width * height);
  let time = 0;
  return (frame) => {
    apply({ frame, width, height, model, response, time: time++, seed }, parameters);
    return response;
  };
}

/** Frames at the start whose answers mean nothing, because the model is still forming. */
export function warmUpFrames({ method, parameters }: Omit<MethodSettings, 'threshold'>): number {
  if (method === 'CNT') return parameters.minPixelStability + 2;
  if (method === 'GMG') return parameters.initializationFrames + 1;
  return { NONE: 0, KNN: 8, TBD: 20, GSOC: 2, MOG: 2, MOG2: 2, MEDIAN: 2 }[method];
}

/** Whether a pixel's answer depends on that pixel alone. */
export function isPixelwise(method: Method): boolean {
  return !['GMG', 'GSOC', 'TBD'].includes(method);
}
