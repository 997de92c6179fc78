import * as z from 'zod';
import { listOf, numberIn, oneOf, pathField, seedField, wholeIn } from '#main/shared/fields';
import { ALGORITHMS, METHODS, settingsFor } from '#main/shared/video/subtractors';
import type { Aircraft } from '#main/shared/video/video-study';
import {
  PAPER_TRIAL,
  PATHS,
  SHAPES,
  STOPPING_RULES,
  STUDY_PRESETS,
  WEIGHTINGS,
} from '#main/shared/video/video-study';

const { aircraft: PAPER_AIRCRAFT } = PAPER_TRIAL;

export const algorithmField = oneOf('the algorithm', ALGORITHMS);
export const noiseField = numberIn('the noise', 0, 255);

/** A method with any of its parameters. Each is checked against its own range, and the rest take their defaults. */
export const methodSettings = z
  .object({
    method: oneOf('the algorithm', METHODS),
    parameters: z.record(z.string(), z.number('Expected a number for each parameter.')).default({}),
    threshold: z.number().optional(),
  })
  .transform(({ method, parameters, threshold }) =>
    settingsFor(method, threshold === undefined ? parameters : { ...parameters, threshold }),
  );

export const videoDetectSettings = z.object({
  /** Null chooses by the noise. */
  settings: methodSettings.nullable().default(null),
  /** Keep tracks that barely stand out. */
  faint: z.boolean().default(false),
  seed: seedField,
});
export type VideoDetectSettings = z.output<typeof videoDetectSettings>;

export const aircraftFields = z.object({
  shape: oneOf('the aircraft’s shape', SHAPES).default(PAPER_AIRCRAFT.shape),
  size: numberIn('the aircraft’s size', 0.1, 40).default(PAPER_AIRCRAFT.size),
  contrast: numberIn('the aircraft’s contrast', -255, 255).default(PAPER_AIRCRAFT.contrast),
  path: oneOf('the aircraft’s path', PATHS).default(PAPER_AIRCRAFT.path),
}) satisfies z.ZodType<Aircraft>;

/** What tuning and a study share: the synthetic sequence, the fitness and the search. */
export const trialFields = z.object({
  aircraft: aircraftFields,
  side: wholeIn('the sequence’s side', 16, 2000).optional(),
  frames: wholeIn('the number of frames', 9, 100_000).optional(),
  weighting: oneOf('the weighting', WEIGHTINGS).default(WEIGHTINGS[0]),
  stop: oneOf('the stopping rule', STOPPING_RULES).default(STOPPING_RULES[0]),
  seed: seedField,
});

export const tuneSettings = trialFields.extend({
  algorithm: algorithmField,
  noise: noiseField.default(PAPER_TRIAL.noise),
  /** A table of real objects to tune for, in place of the synthetic aircraft. */
  boxes: pathField.nullable().default(null),
});
export type TuneSettings = z.output<typeof tuneSettings>;

export const studyFields = trialFields.extend({
  preset: oneOf('the design', STUDY_PRESETS).default('quick'),
  algorithms: listOf('the algorithms', algorithmField, 1, ALGORITHMS.length).optional(),
  noiseLevels: listOf('the noise levels', noiseField, 1, 256).optional(),
  repeats: wholeIn('the repeats', 1, 1000).optional(),
});

/** What is not given is the preset's. */
export const studySettings = studyFields.transform(
  ({ preset, algorithms, noiseLevels, repeats, side, frames, ...rest }) => {
    const usual = STUDY_PRESETS[preset];
    return {
      preset,
      algorithms: algorithms ?? usual.algorithms,
      noiseLevels: noiseLevels ?? usual.noiseLevels,
      repeats: repeats ?? usual.repeats,
      side: side ?? usual.side,
      frames: frames ?? usual.frames,
      ...rest,
    };
  },
);
export type StudySettings = z.output<typeof studySettings>;
