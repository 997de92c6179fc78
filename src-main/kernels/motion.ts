import { kernelFamily } from './addon';

type Bytes = Uint8Array;

interface MixtureKernels {
  mog2(
    frame: Bytes,
    model: Bytes,
    rate: number,
    varThreshold: number,
    shadows: number,
    response: Bytes,
  ): void;
  mog(
    frame: Bytes,
    model: Bytes,
    rate: number,
    gaussians: number,
    backgroundShare: number,
    noiseSigma: number,
    response: Bytes,
  ): void;
}

interface SubtractorKernels {
  cnt(
    frame: Bytes,
    model: Bytes,
    time: number,
    leastSteady: number,
    mostCredit: number,
    useHistory: number,
    response: Bytes,
  ): void;
  gmg(
    frame: Bytes,
    width: number,
    height: number,
    model: Bytes,
    time: number,
    trainingFrames: number,
    decision: number,
    response: Bytes,
  ): void;
  knn(
    frame: Bytes,
    model: Bytes,
    periods: Int32Array,
    seed: number,
    squaredReach: number,
    shadows: number,
    response: Bytes,
  ): void;
  median(
    frame: Bytes,
    model: Bytes,
    time: number,
    history: number,
    delta: number,
    decision: number,
    response: Bytes,
  ): void;
}

interface ConsensusKernels {
  gsoc(
    frame: Bytes,
    width: number,
    height: number,
    model: Bytes,
    time: number,
    seed: number,
    compensate: number,
    samples: number,
    replaceRate: number,
    propagationRate: number,
    hitsThreshold: number,
    response: Bytes,
  ): void;
}

interface MotionKernels {
  addNoise(frame: Bytes, deviates: Int16Array, time: number, seed: number): void;
  countLevels(levels: Bytes, counts: Float64Array): void;
  countCells(
    response: Bytes,
    width: number,
    height: number,
    threshold: number,
    side: number,
    counts: Bytes,
    occupied: Bytes,
  ): void;
  accumulateTracks(
    frame: Bytes,
    width: number,
    height: number,
    model: Bytes,
    time: number,
    offsets: Int32Array,
    response: Bytes,
  ): void;
}

export const mixtureKernels: MixtureKernels = kernelFamily('mixtures');
export const subtractorKernels: SubtractorKernels = kernelFamily('subtractors');
export const consensusKernels: ConsensusKernels = kernelFamily('consensus');
export const motionKernels: MotionKernels = kernelFamily('motion');
