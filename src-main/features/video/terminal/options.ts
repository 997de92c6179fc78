import { type Command, Option } from 'commander';
import {
  type Aircraft,
  PAPER_TRIAL,
  PATHS,
  SHAPES,
  STOPPING_RULES,
  type StoppingRule,
  WEIGHTINGS,
  type Weighting,
} from '#main/shared/video/video-study';
import { numberFor } from '#main/terminal/checked-options';
import { type CommonOptions, seedOption } from '#main/terminal/options';
import { aircraftFields, trialFields } from '../settings';

export interface TrialOptions extends CommonOptions, Aircraft {
  side?: number;
  frames?: number;
  weighting: Weighting;
  stop: StoppingRule;
  seed: number;
}

/** A method's name, which may be typed in any letter case. */
export const upperCase = (text: string): string => text.toUpperCase();

/** What `tune` and `study` share: the synthetic sequence, the fitness and the search. */
export function withTrialOptions(command: Command): Command {
  const { shape, size, contrast, path } = PAPER_TRIAL.aircraft;
  return command
    .addOption(new Option('--shape <name>', "the aircraft's shape").choices(SHAPES).default(shape))
    .option(
      '--size <px>',
      "the aircraft's size, which may be below 1",
      numberFor(aircraftFields.shape.size),
      size,
    )
    .option(
      '--contrast <levels>',
      'grey levels that it adds; negative is dark',
      numberFor(aircraftFields.shape.contrast),
      contrast,
    )
    .addOption(new Option('--path <name>', 'its path').choices(PATHS).default(path))
    .option('--side <px>', "the sequence's width and height", numberFor(trialFields.shape.side))
    .option(
      '--frames <n>',
      "the sequence's length; the first third is warm-up",
      numberFor(trialFields.shape.frames),
    )
    .addOption(
      new Option('--weighting <name>', 'how the fitness balances the classes')
        .choices(WEIGHTINGS)
        .default(WEIGHTINGS[0]),
    )
    .addOption(
      new Option('--stop <rule>', 'when the search ends').choices(STOPPING_RULES).default(STOPPING_RULES[0]),
    )
    .addOption(seedOption());
}
