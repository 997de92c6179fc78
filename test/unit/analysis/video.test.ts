import { describe, expect, it, onTestFinished } from 'vitest';
import { Detector } from '#main/analysis/video/detector';
import { pixelScore, scoreTrial } from '#main/analysis/video/fitness';
import { geneticSearch } from '#main/analysis/video/genetic';
import { joinTracks } from '#main/analysis/video/join-tracks';
import { estimateNoise } from '#main/analysis/video/noise';
import { INSTRUCTION_SETS, selectInstructionSet } from '#main/kernels/addon';
import { seededRandom } from '#main/shared/random';
import { METHODS, PARAMETERS, settingsFor } from '#main/shared/video/subtractors';
import { COMPARED, comparedTrial, compareMasks, masksOf, readMasks, trialOf } from '../../support/video';

describe('subtractors', () => {
  const trial = comparedTrial();

  // The masks come from `WRITE_FIXTURES=1 npm run bench -- video`.
  it.each(Object.entries(COMPARED))('%s agrees with OpenCV or NumPy', (name, settings) => {
    const { same, f1, ourF1, theirF1 } = compareMasks(
      trial,
      masksOf(trial, settings),
      readMasks(`test/fixtures/subtractors/${name}.gz`),
    );
    expect(Math.abs(ourF1 - theirF1)).toBeLessThan(0.05);
    if (['KNN', 'GSOC'].includes(settings.method)) return;
    expect(same).toBeGreaterThan(0.99);
    expect(f1).toBeGreaterThan(0.95);
  });

  it.each(METHODS)('%s gives the same masks on every instruction set', (method) => {
    onTestFinished(() => selectInstructionSet(INSTRUCTION_SETS.at(-1)));
    const odd = trialOf({ side: 37, noise: 12 });
    const [first, ...others] = INSTRUCTION_SETS.map((set) => {
      selectInstructionSet(set);
      return masksOf(odd, settingsFor(method));
    });
    for (const other of others) expect(other.equals(first)).toBe(true);
  });

  // The camera jolts, and then one level outlasts another, which is what CNT's greatest stability decides.
  // One small flicker after a long calm falls within MOG's floor of noise.
  const shaken = trialOf({ side: 40, frames: 240, noise: 6, aircraft: { contrast: -40 } });
  shaken.frames = [
    ...shaken.frames.map((frame, time) => (time % 20 < 10 ? frame : frame.copyWithin(0, 203))),
    ...Array.from({ length: 2700 }, (_, time) =>
      new Uint8Array(1600).fill(time === 1990 ? 62 : time < 2000 ? 60 : 200),
    ),
  ];
  const all = METHODS.flatMap((method) => Object.keys(PARAMETERS[method]).map((name) => [method, name]));
  it.each(all)('%s responds to %s, unless OpenCV ignores it too', (method, name) => {
    const { low, high } = PARAMETERS[method][name];
    const [a, b] = [low, high].map((value) =>
      masksOf(shaken, settingsFor(method, { [name]: value, threshold: name === 'detectShadows' ? 200 : 30 })),
    );
    expect(a.equals(b)).toBe(name === 'isParallel');
  });
});

it('weighs the classes in each of the three ways', () => {
  const counts = { tp: 5, fn: 5, fp: 10, tn: 980 };
  expect(pixelScore(counts, 'unweighted', 1).fitness).toBeCloseTo(1 / 3 + 0.5 + 98 / 99 + 0.4);
  expect(pixelScore(counts, 'balanced', 1).precision).toBeCloseTo(495 / 505);
  expect(pixelScore(counts, 'printed', 1).precision).toBeCloseTo(104 / 213);
  expect(pixelScore({ tp: 0, fn: 9, fp: 0, tn: 90 }, 'balanced', 1).fitness).toBe(1);
});

it('finds in one pass the threshold that a full run confirms', () => {
  const trial = trialOf({ noise: 15 });
  const { method, parameters } = settingsFor('MEDIAN');
  const { threshold, score } = scoreTrial(
    trial,
    { method, parameters },
    { weighting: 'unweighted', seed: 1 },
  );
  const masks = masksOf(trial, { method, parameters, threshold });
  expect(score.f1).toBeCloseTo(compareMasks(trial, masks, masks).ourF1, 9);
  expect(score.f1).toBeGreaterThan(0.8);
});

it('climbs to a known optimum, and stops after ten generations without gain', async () => {
  const evaluate = async (candidates) =>
    candidates.map(({ history, mixtures }) => 3 - Math.abs(history - 77) / 100 - Math.abs(mixtures - 4) / 20);
  const { best, generations } = await geneticSearch({
    genes: PARAMETERS.MOG,
    evaluate,
    perfect: 4,
    stop: 'patience',
    random: seededRandom(1),
  });
  expect(best).toMatchObject({ history: 77, mixtures: 4 });
  expect(generations.filter((generation) => generation.best === 3)).toHaveLength(11);
});

describe('the detector', () => {
  function detect(trial, settings = null) {
    const detector = new Detector(trial, settings, 1);
    for (const levels of trial.frames) detector.step({ ...trial, levels });
    const { detections, stages } = detector.finish(false);
    const hits = detections.filter(({ frame, x, y }) =>
      trial.truth[frame].some(
        (pixel) => Math.hypot((pixel % trial.width) - x, Math.floor(pixel / trial.width) - y) < 4,
      ),
    );
    const found = new Set(hits.map(({ frame }) => frame)).size / (trial.frames.length - trial.entry);
    return {
      found,
      falseAlarms: detections.length - hits.length,
      methods: stages.map((stage) => stage.settings.method),
    };
  }

  it('estimates the noise', () => {
    const trial = trialOf({ noise: 12, frames: 3 });
    expect(Math.abs(estimateNoise({ ...trial, levels: trial.frames[0] }) - 12)).toBeLessThan(1);
  });

  it('follows a sub-pixel aircraft', () => {
    const { found, falseAlarms } = detect(
      trialOf({ noise: 1, aircraft: { shape: 'square', size: 0.9, contrast: 160 } }),
    );
    expect(found).toBeGreaterThan(0.8);
    expect(falseAlarms).toBe(0);
  });

  it('switches its method when the noise rises', () => {
    const quiet = trialOf({ noise: 1 });
    const noisy = trialOf({ noise: 9 });
    const { found, methods } = detect({
      ...quiet,
      frames: [...quiet.frames.slice(0, 90), ...noisy.frames.slice(90)],
    });
    expect(methods).toEqual(['MOG2', 'MEDIAN']);
    expect(found).toBeGreaterThan(0.9);
  });

  it('joins a track across the edge of a cloud, but not to another aircraft', () => {
    const flown = (first, y, speed = 2) =>
      Array.from({ length: 20 }, (_, at) => ({
        frame: first + at,
        x: 2 * first + speed * at,
        y,
        width: 4,
        height: 4,
        score: 9,
      }));
    const lengths = (...tracks) => joinTracks(tracks).map(({ length }) => length);
    expect(lengths(flown(0, 10), flown(45, 80), flown(50, 12))).toEqual([40, 20]);
    expect(lengths(flown(0, 10), flown(50, 10, -2))).toEqual([20, 20]);
    expect(lengths(flown(0, 10), flown(120, 10))).toEqual([20, 20]);
  });

  it('tracks an aircraft that is under the noise, where MOG2 cannot', () => {
    const trial = trialOf({
      side: 128,
      frames: 240,
      noise: 30,
      aircraft: { shape: 'square', size: 3, contrast: 27 },
    });
    const { found, falseAlarms, methods } = detect(trial);
    expect(methods).toEqual(['TBD']);
    expect(found).toBeGreaterThan(0.5);
    expect(falseAlarms).toBeLessThan(10);
    expect(detect(trial, settingsFor('MOG2')).found).toBeLessThan(0.1);
  });
});
