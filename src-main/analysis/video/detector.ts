import type { MethodSettings } from '#main/shared/video/subtractors';
import type { ClipDetections, GreyFrame, MethodStage, Sighting } from '#main/shared/video/video';
import type { Size } from '#main/shared/window';
import { blobFinder } from './blobs';
import { estimateNoise, settingsForNoise } from './noise';
import { boxAround, overlaps, peakIn, spotIn } from './spots';
import { createSubtractor, type Subtractor, warmUpFrames } from './subtractor';
import { Tracker } from './tracker';

const NOISE_CHECK_FRAMES = 30;
/** The method is chosen again when the noise has changed by this factor and by this many grey levels. */
const NOISE_CHANGE = { factor: 1.4, levels: 2 };
const LEAST_BLOB_PIXELS = 2;
/** How far an object must stand out from the sky: to be sighted, and to be held once it is known. */
const LEAST_SCORE = { sighted: 4, held: 3 };
/** What a whole track must score in clean video. Insects, distant birds and swaying posts fall short. */
const CLEAR_SCORE = 9;

/** Below this noise, in grey levels, what adds up over frames is drifting cloud and the codec's blocks. */
const LEAST_NOISE_TO_ADD_UP = 2;

/** Whether objects are known by their evidence over many frames alone. In clean video each frame must show them too. */
function isBelowNoise({ settings, noise }: MethodStage): boolean {
  return settings.method === 'TBD' && noise >= LEAST_NOISE_TO_ADD_UP;
}

/** Finds and follows small objects in the frames that it is given, in order. */
export class Detector {
  private readonly stages: MethodStage[] = [];
  private readonly tracker = new Tracker();
  private readonly findBlobs: ReturnType<typeof blobFinder>;
  private subtract: Subtractor = (levels) => levels;
  private index: number = 0;

  /** Without settings, the method follows the noise. */
  constructor(
    private readonly size: Size,
    private readonly fixed: MethodSettings | null,
    private readonly seed: number,
  ) {
    this.findBlobs = blobFinder(size);
  }

  step(frame: GreyFrame): void {
    if (this.index % NOISE_CHECK_FRAMES === 0) this.chooseMethod(frame);
    const stage = this.stages[this.stages.length - 1];
    const { frame: since, settings } = stage;
    const response = { ...frame, levels: this.subtract(frame.levels) };
    const isWarm = this.index - since >= warmUpFrames(settings);
    const sightings: Sighting[] = [];
    for (const blob of isWarm ? this.findBlobs(response.levels, settings.threshold, LEAST_BLOB_PIXELS) : []) {
      const sighting = isBelowNoise(stage)
        ? peakIn(response, blob)
        : spotIn(frame, blob, LEAST_SCORE.sighted);
      if (sighting && !sightings.some((other) => overlaps(sighting, other))) sightings.push(sighting);
    }
    this.tracker.step(this.index++, sightings, (expected) =>
      spotIn(frame, boxAround(expected), LEAST_SCORE.held),
    );
  }

  /** With `faint`, tracks that barely stand out are kept too. */
  finish(faint: boolean): Omit<ClipDetections, 'seconds' | 'warnings'> {
    const { width, height } = this.size;
    const leastScore = (frame: number): number => {
      const stage = this.stages.findLast((one) => one.frame <= frame) as MethodStage;
      // Noise widens the sky's spread, and so lowers every score.
      return faint || isBelowNoise(stage) ? 0 : CLEAR_SCORE / (1 + stage.noise);
    };
    return { frames: this.index, width, height, stages: this.stages, ...this.tracker.finish(leastScore) };
  }

  private chooseMethod(frame: GreyFrame): void {
    const current = this.stages.at(-1);
    if (current && this.fixed) return;
    const noise = estimateNoise(frame);
    const settings = this.fixed ?? settingsForNoise(noise);
    if (current) {
      const low = Math.min(noise, current.noise);
      const high = Math.max(noise, current.noise);
      if (high < NOISE_CHANGE.factor * low || high - low < NOISE_CHANGE.levels) return;
      if (JSON.stringify(settings) === JSON.stringify(current.settings)) return;
    }
    this.stages.push({ frame: this.index, noise, settings });
    this.subtract = createSubtractor(settings, this.size, this.seed);
  }
}
