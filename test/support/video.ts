import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { buildTrial } from '#main/analysis/video/augment';
import { createSubtractor } from '#main/analysis/video/subtractor';
import { encodeY4m } from '#main/formats/video/y4m';
import { settingsFor } from '#main/shared/video/subtractors';
import { PAPER_TRIAL } from '#main/shared/video/video-study';

/** A small synthetic sequence. `aircraft` changes some of the paper's. */
export function trialOf({ aircraft = {}, ...changes } = {}) {
  const plan = { background: null, side: 80, frames: 180, noise: 3, seed: 1, ...changes };
  return buildTrial({ ...plan, aircraft: { ...PAPER_TRIAL.aircraft, ...aircraft } }, null);
}

export function writeClip(path, trial) {
  writeFileSync(path, Buffer.concat([...encodeY4m(trial, 30, trial.frames)]));
  return path;
}

/** The sequence and settings of the masks in fixtures/subtractors. */
export const comparedTrial = () =>
  trialOf({ aircraft: { shape: 'disc', size: 12, contrast: -45, path: 'circle' } });
export const COMPARED = {
  cnt: settingsFor('CNT'),
  'cnt-no-history': settingsFor('CNT', { useHistory: 0, minPixelStability: 10 }),
  gmg: settingsFor('GMG', { initializationFrames: 40 }),
  'gmg-keen': settingsFor('GMG', { initializationFrames: 10, decisionThreshold: 0.4 }),
  mog: settingsFor('MOG'),
  'mog-short': settingsFor('MOG', { history: 40, mixtures: 3, backgroundRatio: 0.5, noiseSigma: 1 }),
  mog2: settingsFor('MOG2'),
  'mog2-no-shadows': settingsFor('MOG2', { learningRate: 0.02, varThreshold: 9, threshold: 200 }),
  median: settingsFor('MEDIAN', { history: 8, historyDelta: 3 }),
  none: settingsFor('NONE', { threshold: 120 }),
  knn: settingsFor('KNN'),
  'knn-quick': settingsFor('KNN', { learningRate: 0.03, varThreshold: 100, detectShadows: 0 }),
  gsoc: settingsFor('GSOC'),
  'gsoc-quick': settingsFor('GSOC', {
    samples: 8,
    replaceRate: 0.05,
    propagationRate: 0.1,
    hitsThreshold: 10,
  }),
};

/** One byte a pixel, frame after frame. */
export function masksOf(trial, settings) {
  const subtract = createSubtractor(settings, trial);
  return Buffer.concat(
    trial.frames.map((frame) => subtract(frame).map((level) => Number(level > settings.threshold))),
  );
}

export function readMasks(path) {
  const bits = gunzipSync(readFileSync(path));
  return new Uint8Array(8 * bits.length).map((_, at) => (bits[at >> 3] >> (7 - (at & 7))) & 1);
}

/** Over the frames after warm-up: our agreement with a peer's masks, and each one's F1 against the truth. */
export function compareMasks(trial, ours, theirs) {
  const truth = new Uint8Array(ours.length);
  for (const [time, pixels] of trial.truth.entries())
    for (const pixel of pixels) truth[time * trial.pixels + pixel] = 1;
  const from = trial.entry * trial.pixels;
  const overlap = (a, b) => {
    let both = 0;
    let either = 0;
    for (let at = from; at < a.length; at++) {
      both += a[at] & b[at];
      either += a[at] | b[at];
    }
    return { f1: (2 * both) / (both + either), same: 1 - (either - both) / (a.length - from) };
  };
  return { ...overlap(ours, theirs), ourF1: overlap(ours, truth).f1, theirF1: overlap(theirs, truth).f1 };
}
