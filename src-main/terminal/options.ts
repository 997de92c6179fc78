import type { Command } from 'commander';
import { InvalidArgumentError, Option } from 'commander';
import type { FindOptions } from '#main/formats/captures/find-scenes';
import { BUDGET_LIMITS_MB } from '#main/runtime/budget';
import { recogniseBand } from '#main/shared/band-names';
import { type Albedos, LIGHTS, type Light } from '#main/shared/imagery/calibration';
import { DEFAULT_SEED } from '#main/shared/random';
import type { OutlineChoice } from '#main/shared/targets/outline-file';

export interface CommonOptions {
  json?: boolean;
  threads?: number;
  /** The memory budget, MB. */
  memory?: number;
  /** The address of a Redis queue, whose workers then run the tasks. */
  queue?: string;
}

/** The options of `addOutlineOptions`. */
export interface OutlineFlags {
  layer?: string[];
  field?: string;
}

interface PreparationFlags {
  asStored?: boolean;
  light?: Light;
  albedo?: Albedos | number;
}

export type ImageryOptions = CommonOptions & OutlineFlags & FindOptions & PreparationFlags;

export function commaList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

/** Text that is no number stays as it is, so that the message can quote it. */
export function asNumber(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

/** A length in metres, or in pixels as 25px. */
export function asSize(text: string): object {
  return { value: asNumber(text.replace(/\s*(m|px)$/i, '')), unit: /px$/i.test(text) ? 'px' : 'm' };
}

/** For the options of the runtime, which every command has, and which load no schema so that a start stays quick. */
export function integerIn(low: number, high: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text.trim()) || Number(text) < low || Number(text) > high)
      throw new InvalidArgumentError(`Expected a whole number from ${low} to ${high}.`);
    return Number(text);
  };
}

function albedoIn(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError(
    `Expected an albedo above 0, up to 1, as in blue=0.67, got ${text.trim() || 'nothing'}.`,
  );
}

function albedosIn(text: string): Albedos | number {
  if (!text.includes('=')) return albedoIn(text);
  const pairs = commaList(text).map((item) => {
    const [band, albedo = item] = item.split('=');
    return [recogniseBand(band) ?? band.trim(), albedoIn(albedo)] as const;
  });
  const twice = pairs.find(([band], at) => pairs.findIndex(([other]) => other === band) < at);
  if (twice) throw new InvalidArgumentError(`Band ${twice[0]} has two albedos.`);
  return Object.fromEntries(pairs);
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'seed of the random work').argParser(asNumber).default(DEFAULT_SEED);
}

export function addResourceOptions(command: Command): Command {
  const { least, most } = BUDGET_LIMITS_MB;
  return command
    .option('--threads <n>', 'the most worker threads (default: one per core, up to 8)', integerIn(1, 256))
    .option(
      '--memory <MB>',
      'the memory budget (default: 1500, or less where less is free)',
      integerIn(least, most),
    );
}

export function queueOption(): Option {
  return new Option('--queue <url>', 'the queue that `bandsight worker` processes serve: redis://HOST:PORT');
}

/** A subcommand with the options that all share. */
export function addCommand(parent: Command, name: string, description: string): Command {
  const command = parent.command(name).description(description).option('--json', 'print one JSON document');
  return addResourceOptions(command).addOption(queueOption());
}

export function addOutlineOptions(command: Command): Command {
  return command
    .option('--layer <names>', 'the layers to read from a file of outlines, separated by commas', commaList)
    .option('--field <name>', 'the attribute of the outlines that holds the class');
}

export function outlineChoiceOf({ layer, field }: OutlineFlags): OutlineChoice {
  return { layers: layer, field };
}

export function addPreparationOptions(command: Command): Command {
  return command
    .option('--as-stored', 'use the stored values: no calibration, no alignment, and any surround left in')
    .option(
      '--albedo <albedos>',
      'of the calibration panel, as in blue=0.67,green=0.69, or one for all',
      albedosIn,
    )
    .addOption(
      new Option(
        '--light <source>',
        'what turns radiance into reflectance (default: the best on the card)',
      ).choices(LIGHTS),
    )
    .option('--bands <names>', 'names for the bands, in file order, separated by commas', commaList);
}

/** A subcommand whose first argument is imagery. */
export function addImageryCommand(parent: Command, name: string, description: string): Command {
  const command = addOutlineOptions(addCommand(parent, name, description))
    .argument('<imagery>', 'a raster file, a folder of band files, or a folder of captures')
    .option('--scene <name>', 'only this scene of a folder, by the name that `info` gives it')
    .option('--targets <file>', 'labels to use in place of those beside the imagery');
  return addPreparationOptions(command);
}
