import { realpath } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '#main/shared/input-error';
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
import { type CommonOptions, integerIn, numberIn, seedOption } from '#main/terminal/options';

export interface TrialOptions extends CommonOptions, Aircraft {
  side?: number;
  frames?: number;
  weighting: Weighting;
  stop: StoppingRule;
  seed: number;
}

/** Parses one of `names`, in any letter case. */
export function oneOf<Name extends string>(names: readonly Name[]): (text: string) => Name {
  return (text) => {
    const name = names.find((known) => known.toLowerCase() === text.toLowerCase());
    if (!name) throw new InvalidArgumentError(`Expected one of ${names.join(', ')}.`);
    return name;
  };
}

/** What `tune` and `study` share: the synthetic sequence, the fitness and the search. */
export function withTrialOptions(command: Command): Command {
  const { shape, size, contrast, path } = PAPER_TRIAL.aircraft;
  return command
    .addOption(new Option('--shape <name>', "the aircraft's shape").choices(SHAPES).default(shape))
    .option('--size <px>', "the aircraft's size, which may be below 1", numberIn(0.1, 40), size)
    .option(
      '--contrast <levels>',
      'grey levels that it adds; negative is dark',
      numberIn(-255, 255),
      contrast,
    )
    .addOption(new Option('--path <name>', 'its path').choices(PATHS).default(path))
    .option('--side <px>', "the sequence's width and height", integerIn(16, 2000))
    .option('--frames <n>', "the sequence's length; the first third is warm-up", integerIn(9, 100_000))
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

export function aircraftOf({ shape, size, contrast, path }: TrialOptions): Aircraft {
  return { shape, size, contrast, path };
}

export async function refuseOverwriting(
  inputs: (string | undefined)[],
  outputs: (string | undefined)[],
): Promise<void> {
  const real = (path?: string): Promise<string | null> | null =>
    path ? realpath(path).catch(() => null) : null;
  const taken = await Promise.all(inputs.map(real));
  for (const output of outputs) {
    const place = await real(output);
    if (place && taken.includes(place))
      throw new InputError(`${output}: this is an input. Choose another name for the output.`);
  }
}
