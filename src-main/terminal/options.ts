import { type Command, InvalidArgumentError, Option } from 'commander';
import type { FindOptions } from '#main/formats/captures/find-scenes';
import { DEFAULT_SEED } from '#main/shared/random';

export interface CommonOptions {
  json?: boolean;
  threads?: number;
  /** The address of a Redis queue, whose workers then run the tasks. */
  queue?: string;
}

export type ImageryOptions = CommonOptions & FindOptions;

export function commaList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

export function numberIn(low: number, high: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() === '' || !(value >= low && value <= high)) {
      throw new InvalidArgumentError(`Expected a number from ${low} to ${high}.`);
    }
    return value;
  };
}

export function integerIn(low: number, high: number): (text: string) => number {
  return (text) => {
    if (!Number.isInteger(Number(text))) throw new InvalidArgumentError('Expected a whole number.');
    return numberIn(low, high)(text);
  };
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'seed of the random work')
    .argParser(integerIn(0, 2 ** 32 - 1))
    .default(DEFAULT_SEED);
}

export function threadsOption(): Option {
  return new Option('--threads <n>', 'worker threads (default: one per core, up to 8)').argParser(
    integerIn(1, 256),
  );
}

export function queueOption(): Option {
  return new Option('--queue <url>', 'the queue that `bandsight worker` processes serve: redis://HOST:PORT');
}

/** A subcommand with the options that all share. */
export function addCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .option('--json', 'print one JSON document')
    .addOption(threadsOption())
    .addOption(queueOption());
}

/** A subcommand whose first argument is imagery. */
export function addImageryCommand(parent: Command, name: string, description: string): Command {
  return addCommand(parent, name, description)
    .argument('<imagery>', 'a raster file, a folder of band files, or a folder of captures')
    .option('--scene <name>', 'only this scene of a folder, by the name that `info` gives it')
    .option('--targets <file>', 'labels to use in place of those beside the imagery')
    .option('--bands <names>', 'names for the bands, in file order, separated by commas', commaList);
}
