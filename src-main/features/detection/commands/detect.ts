import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import {
  addExportOptions,
  type ExportOptions,
  exportFindings,
} from '#main/features/findings/terminal/export';
import type { Work } from '#main/runtime/work';
import { refuseClashes } from '#main/scenes/source-files';
import {
  DEFAULT_DETECTOR,
  DETECTORS,
  type DetectorEvaluation,
  type DetectorMethod,
  type DetectorSettings,
} from '#main/shared/detection/detection';
import { parseSettings, seedField } from '#main/shared/fields';
import { InputError } from '#main/shared/input-error';
import { ANY_GROUP } from '#main/shared/prediction/prediction';
import type { FoundScene } from '#main/shared/scene';
import { checkedBy, numberFor } from '#main/terminal/checked-options';
import { findImagery, inputFilesOf } from '#main/terminal/find-imagery';
import {
  addImageryCommand,
  asNumber,
  asSize,
  commaList,
  type ImageryOptions,
  seedOption,
} from '#main/terminal/options';
import { placeImagery } from '#main/terminal/place-imagery';
import { type Output, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { type OutlineSpool, withOutlineSpool } from '../outline-spool';
import { searchFindings } from '../search-findings';
import { evaluateOnImagery, searchImagery } from '../search-imagery';
import type { ObjectSearch } from '../search-objects';
import { candidateLimits, detectorSettings, evaluatedMethods } from '../settings';
import { type SoughtOptions, soughtSpectrum } from '../sought-spectrum';
import { describeSearch, searchJson } from '../terminal/objects';

interface DetectFlags
  extends ImageryOptions,
    ExportOptions,
    SoughtOptions,
    Pick<DetectorSettings, 'windows'> {
  method?: DetectorMethod;
  use?: string[];
  model?: string;
  group: string;
  size?: DetectorSettings['size'];
  top?: number;
  threshold?: number;
  out?: string;
  exportAll?: boolean;
  evaluate?: DetectorMethod[] | true;
  seed: number;
}

function describeEvaluations(evaluations: DetectorEvaluation[]): string {
  const classes = Object.keys(evaluations[0].auc);
  const rows = evaluations.map(({ label, foundInTopTen, targets, meanAuc, auc }) => [
    label,
    `${foundInTopTen} of ${targets}`,
    ...[meanAuc, ...classes.map((name) => auc[name])].map((value) => value?.toFixed(3)),
  ]);
  return textTable([['detector', 'in the top ten', 'mean AUC', ...classes], ...rows]);
}

async function detect(imagery: string, options: DetectFlags, work: Work): Promise<Output> {
  const { model, group, top, threshold, out } = options;
  const exported = options.export;
  const found = await placeImagery(
    await findImagery(imagery, options, work),
    imagery,
    options,
    work.stage(0, 0),
  );
  const sought = await soughtSpectrum(found, options, work);
  const { method = sought ? 'ace' : 'default' } = options;
  const settings = { ...parseSettings(detectorSettings, { ...options, method, bands: options.use }), sought };
  const search = { settings, advice: model ? { model: resolve(model), group } : null };

  if (options.evaluate) {
    const named = options.evaluate === true ? null : options.evaluate;
    const evaluations = await evaluateOnImagery(
      found,
      search,
      named,
      parseSettings(seedField, options.seed),
      work,
    );
    return { json: { evaluations }, text: describeEvaluations(evaluations) };
  }
  if (out && found.length > 1)
    throw new InputError(`${imagery}: holds ${found.length} scenes, and --out takes the scores of one.`);
  refuseClashes([out, options.export], [...inputFilesOf(found), options.spectrum, model]);
  const run = (spool?: OutlineSpool): Promise<ObjectSearch<FoundScene>> =>
    searchImagery(found, search, { top, threshold, scoresPath: out }, spool, work);
  const searched = exported
    ? await withOutlineSpool(async (spool) => {
        const result = await run(spool);
        const { author, exportAll = false } = options;
        await exportFindings(
          searchFindings(result, spool, { author, isAll: exportAll }, work),
          imagery,
          options,
          work,
        );
        return result;
      })
    : await run();
  return { json: { method, ...searchJson(searched) }, text: describeSearch(searched) };
}

export default function detectCommand(program: Command): void {
  addExportOptions(
    addImageryCommand(program, 'detect', 'find targets that nobody has marked'),
    'the short list',
  )
    .addOption(
      new Option('--method <name>', 'default: default, or ace with --like or --spectrum').choices(
        Object.keys(DETECTORS),
      ),
    )
    .option('--use <bands>', 'search these bands and indices only', commaList)
    .option('--model <file>', 'search the three bands that a trained model recommends')
    .option('--group <name>', 'with --model: the target group', ANY_GROUP)
    .option(
      '--size <length>',
      'the size sought, in metres or as 25px',
      checkedBy(detectorSettings.shape.size, asSize),
    )
    .option(
      '--windows <inner,outer>',
      'the sides of local RX’s windows, px',
      checkedBy(detectorSettings.shape.windows, (text) => commaList(text).map(asNumber)),
      DEFAULT_DETECTOR.windows,
    )
    .option('--like <class>', 'find more of a marked class, or of a class of --spectrum')
    .option('--spectrum <library>', 'find a spectrum of a library')
    .option('--top <n>', 'the most candidates for a scene', numberFor(candidateLimits.shape.top))
    .option(
      '--threshold <score>',
      'only candidates above this score',
      numberFor(candidateLimits.shape.threshold),
    )
    .option('--out <tif>', 'write the score map of one scene')
    .option('--export-all', 'with --export: the weaker objects too')
    .addOption(
      new Option('--evaluate [methods]', 'score detectors against the labels instead')
        .argParser(checkedBy(evaluatedMethods, commaList))
        .conflicts(['out', 'export']),
    )
    .addOption(seedOption())
    .action((imagery: string, options: DetectFlags) =>
      runCommand(options, (work) => detect(imagery, options, work)),
    );
}
