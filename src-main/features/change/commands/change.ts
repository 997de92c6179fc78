import { resolve, sep } from 'node:path';
import { type Command, Option } from 'commander';
import {
  addExportOptions,
  type ExportOptions,
  exportFindings,
} from '#main/features/findings/terminal/export';
import { TIFF_FILE } from '#main/formats/tiff/open-tiff';
import type { Work } from '#main/runtime/work';
import { isSynthetic } from '#main/sample/notice';
import { refuseClashes } from '#main/scenes/source-files';
import {
  awaitDates,
  CHANGE_METHODS,
  type ChangeSettings,
  type Dates,
  describeCompared,
  mapDates,
} from '#main/shared/change/change';
import { parseSettings } from '#main/shared/fields';
import { InputError } from '#main/shared/input-error';
import { counted, significant } from '#main/shared/wording';
import { checkedBy, numberFor } from '#main/terminal/checked-options';
import { findImagery, inputFilesOf } from '#main/terminal/find-imagery';
import { addCommand, addPreparationOptions, asSize, type ImageryOptions } from '#main/terminal/options';
import { oneFlight, placeImagery } from '#main/terminal/place-imagery';
import { type Output, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import type { Comparison } from '../compare-dates';
import type { ImageryRequest } from '../compare-imagery';
import { changeSettings, changeThreshold } from '../settings';

interface ChangeFlags extends ImageryOptions, ExportOptions, Partial<ChangeSettings> {
  beforeScene?: string;
  afterScene?: string;
  beforeFlight?: string;
  afterFlight?: string;
  threshold?: number;
  out?: string;
}

const CHANGES_PRINTED = 30;

function describe({ changes, compared, channels }: Comparison): string {
  const rows = changes
    .slice(0, CHANGES_PRINTED)
    .map(({ kind, position, x, y, score }) => [
      kind,
      position.mgrs ?? '',
      Math.round(x),
      Math.round(y),
      significant(score),
    ]);
  const shown = changes.length > rows.length ? `, of which these are the first ${rows.length}` : '';
  const summary = [
    `Compared ${describeCompared(compared)}, in ${channels.join(', ')}.`,
    changes.length ? `Found ${counted(changes.length, 'change')}${shown}.` : 'Found no change there.',
  ].join(' ');
  return rows.length
    ? `${summary}\n${textTable([['kind', 'MGRS', 'x', 'y', 'score'], ...rows], 2)}`
    : summary;
}

/** Two of one name are told apart by their paths below the folder that holds both. */
function namesOf(paths: Dates<string>, options: ChangeFlags): Dates<string> {
  const full = mapDates(paths, (path) => resolve(path).split(sep));
  const own = mapDates(full, (parts, date) => options[`${date}Scene`] ?? parts[parts.length - 1]);
  const fork = full.before.findIndex((part, at) => part !== full.after[at]);
  return own.before === own.after && fork >= 0
    ? mapDates(full, (parts) => parts.slice(Math.min(fork, parts.length - 1)).join(sep))
    : own;
}

async function change(paths: Dates<string>, options: ChangeFlags, work: Work): Promise<Output> {
  const { out, export: exported, threshold } = options;
  if (out && !TIFF_FILE.test(out))
    throw new InputError(`${out}: expected a name that ends in .tif for the scores.`);
  const settings = parseSettings(changeSettings, options);
  const names = namesOf(paths, options);
  const found = await awaitDates(paths, async (imagery, date) => {
    const own = { ...options, scene: options[`${date}Scene`] };
    const all = await findImagery(imagery, own, work);
    refuseClashes([out, exported], inputFilesOf(all));
    const scenes = oneFlight(
      all,
      imagery,
      { wanted: options[`${date}Flight`], option: `--${date}-flight` },
      work,
    );
    const from = date === 'before' ? 0 : 0.15;
    return {
      name: names[date],
      scenes: await placeImagery(scenes, imagery, own, work.stage(from, from + 0.15)),
    };
  });
  const { compareImagery } = await import('../compare-imagery');
  // Findings are marked as synthetic if either date is.
  const imagery = isSynthetic(paths.after) ? paths.after : paths.before;
  const request: ImageryRequest = {
    settings,
    floor: threshold ?? 'shortList',
    out: out && resolve(out),
    report: exported
      ? { author: options.author, write: (list, part) => exportFindings(list, imagery, options, part) }
      : undefined,
  };
  const comparison = await compareImagery(found, request, work.stage(0.3, 1));
  const { changes, compared, channels, model } = comparison;
  return {
    json: {
      method: settings.method,
      bands: channels,
      compared,
      correlations: model.mad?.correlations,
      changes: changes.map(({ kind, score, x, y, position, band, contrasts }) => ({
        kind,
        score,
        x,
        y,
        ...position,
        band,
        contrasts,
      })),
    },
    text: describe(comparison),
  };
}

export default function changeCommand(program: Command): void {
  const command = addCommand(program, 'change', 'list what has changed between two flights');
  addExportOptions(addPreparationOptions(command), 'the changes')
    .argument('<before>', 'the earlier orthophoto, capture or card')
    .argument('<after>', 'the later one')
    .addOption(new Option('--method <name>', 'default: default').choices(Object.keys(CHANGE_METHODS)))
    .option(
      '--size <length>',
      'the size sought, in metres or as 25px',
      checkedBy(changeSettings.shape.size, asSize),
    )
    .option(
      '--threshold <score>',
      'list the changes above this score (default: the short list)',
      numberFor(changeThreshold),
    )
    .option('--registered', 'the two already lie on each other: do not match their pictures')
    .option('--before-scene <name>', 'only this scene of the earlier folder')
    .option('--after-scene <name>', 'only this scene of the later folder')
    .option('--before-flight <name>', 'which flight of the earlier card (default: the longest)')
    .option('--after-flight <name>', 'which flight of the later card (default: the longest)')
    .option('--out <tif>', 'write the difference at every pixel, on the earlier grid')
    .action((before: string, after: string, options: ChangeFlags) =>
      runCommand(options, (work) => change({ before, after }, options, work)),
    );
}
