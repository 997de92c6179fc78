import { type Command, Option } from 'commander';
import type { Work } from '#main/runtime/work';
import { parseSettings } from '#main/shared/fields';
import { PAPER_APERTURE } from '#main/shared/sensor/aperture-layout';
import { readCosts } from '#main/shared/sensor/filter-names';
import {
  CLASSIFIERS,
  type Curve,
  DEFAULT_DESIGN,
  DESIGN_METHODS,
  DETECTOR_MATERIALS,
  type DesignSettings,
  FILTER_KINDS,
  ILLUMINATIONS,
} from '#main/shared/sensor/sensor';
import { checkedBy, numberFor } from '#main/terminal/checked-options';
import { commaList, seedOption } from '#main/terminal/options';
import { readCurveFile } from '../libraries';
import {
  apertureSettings,
  catalogueFields,
  constraintFields,
  designSettings,
  opticsFields,
} from '../settings';

const { catalogue, optics } = DEFAULT_DESIGN;

export interface DesignOptions extends Pick<DesignSettings, 'channels' | 'method' | 'classifier' | 'seed'> {
  field?: string;
  expose?: string[];
  compare?: boolean;
  filters: string;
  from: number;
  to: number;
  count: number;
  width: number;
  illumination: string;
  detector: string;
  unblocked?: boolean;
  angle: number;
  whiteBalance: boolean;
  noise: number;
  tolerance: number;
  overlap: boolean;
  require?: string[];
  forbid?: string[];
  costs?: Record<string, number>;
  costLimit?: number;
}

export function addDesignOptions(command: Command): Command {
  const presets = (names: object): string => `${Object.keys(names).join(', ')}, or a file of your own`;
  return command
    .option(
      '--channels <n>',
      'how many to choose',
      numberFor(designSettings.shape.channels),
      DEFAULT_DESIGN.channels,
    )
    .addOption(
      new Option('--method <name>', 'how to choose')
        .choices(Object.keys(DESIGN_METHODS))
        .default(DEFAULT_DESIGN.method),
    )
    .option('--expose <classes>', 'for --method tvi: the target classes', commaList)
    .option('--compare', 'judge every other method too')
    .addOption(
      new Option('--classifier <name>', 'what judges them')
        .choices(Object.keys(CLASSIFIERS))
        .default(DEFAULT_DESIGN.classifier),
    )
    .option('--filters <kind>', presets(FILTER_KINDS), catalogue.kind)
    .option('--from <nm>', 'the first filter', numberFor(catalogueFields.shape.fromNm), catalogue.fromNm)
    .option('--to <nm>', 'the last filter', numberFor(catalogueFields.shape.toNm), catalogue.toNm)
    .option(
      '--count <n>',
      'filters in the catalogue',
      numberFor(catalogueFields.shape.count),
      catalogue.count,
    )
    .option(
      '--width <nm>',
      'their full width at half maximum',
      numberFor(catalogueFields.shape.widthNm),
      catalogue.widthNm,
    )
    .option('--illumination <name>', presets(ILLUMINATIONS), 'ideal')
    .option('--detector <name>', presets(DETECTOR_MATERIALS), String(optics.detector))
    .option('--unblocked', 'leave metal interference filters’ higher orders open')
    .option('--angle <degrees>', 'the angle of incidence', numberFor(opticsFields.shape.angleDeg), 0)
    .option('--no-white-balance', 'use raw responses')
    .option('--noise <share>', 'noise, as a share of white', numberFor(opticsFields.shape.noise), 0)
    .option(
      '--tolerance <nm>',
      'the spread of centres in manufacture',
      numberFor(opticsFields.shape.toleranceNm),
      0,
    )
    .option('--no-overlap', 'passbands may not overlap')
    .option('--require <filters>', 'names or wavelengths that must be chosen', commaList)
    .option('--forbid <filters>', 'names, wavelengths or ranges such as 1350-1450', commaList)
    .option(
      '--costs <list>',
      'FILTER=COST, …; any other costs 1',
      checkedBy(catalogueFields.shape.costs, readCosts),
    )
    .option(
      '--cost-limit <n>',
      'the most that the channels may cost',
      numberFor(constraintFields.shape.costLimit),
    )
    .addOption(seedOption());
}

export async function designSettingsOf(options: DesignOptions, work: Work): Promise<DesignSettings> {
  const { channels, method, classifier, seed, filters, count, noise, whiteBalance } = options;
  const presetOrCurve = async (names: object, given: string): Promise<string | Curve> =>
    given in names ? given : (await readCurveFile(given, work))[0];
  return parseSettings(designSettings, {
    field: options.field ?? null,
    channels,
    method,
    classifier,
    seed,
    targets: options.expose ?? [],
    compareMethods: options.compare ?? false,
    catalogue: {
      kind: filters in FILTER_KINDS ? filters : catalogue.kind,
      own: filters in FILTER_KINDS ? [] : await readCurveFile(filters, work),
      fromNm: options.from,
      toNm: options.to,
      count,
      widthNm: options.width,
      costs: options.costs ?? {},
    },
    optics: {
      illumination: await presetOrCurve(ILLUMINATIONS, options.illumination),
      detector: await presetOrCurve(DETECTOR_MATERIALS, options.detector),
      blocked: !options.unblocked,
      angleDeg: options.angle,
      whiteBalance,
      noise,
      toleranceNm: options.tolerance,
    },
    constraints: {
      noOverlap: !options.overlap,
      required: options.require ?? [],
      forbidden: options.forbid ?? [],
      costLimit: options.costLimit ?? null,
    },
  });
}

/** An option for each property, such as `--pixel-pitch-um`, with the paper's camera as the default. */
export function addApertureOptions(command: Command): Command {
  for (const name of apertureSettings.keyof().options) {
    const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    command.option(
      `--${flag} <n>`,
      'of the multi-aperture camera',
      numberFor(apertureSettings.shape[name]),
      PAPER_APERTURE[name],
    );
  }
  return command;
}
