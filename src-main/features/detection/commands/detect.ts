import { extname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { recommendedBands } from '#main/features/prediction/recommended-bands';
import { writeWholeFile } from '#main/formats/write-whole';
import { CANDIDATE_FORMATS, encodeCandidates } from '#main/report/candidate-tables';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import { registered } from '#main/scenes/register-scene';
import { refuseOverwrite } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import {
  DETECTORS,
  type DetectorEvaluation,
  type DetectorMethod,
  type DetectorSettings,
  LARGEST_WINDOW,
  MATCH_METHODS,
} from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import { ANY_GROUP } from '#main/shared/prediction/prediction';
import type { SourceDescription } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import { significant } from '#main/shared/wording';
import { sizedFor } from '#main/terminal/one-scene';
import {
  addImageryCommand,
  commaList,
  type ImageryOptions,
  integerIn,
  numberIn,
  seedOption,
} from '#main/terminal/options';
import { findImagery, inline, type Output, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { detectScene, writeScores } from '../detect-scene';
import { type DetectorVariant, evaluateDetectors } from '../evaluate-detectors';
import { type SoughtOptions, soughtSpectrum } from '../terminal/sought-options';

interface DetectOptions extends ImageryOptions, SoughtOptions, Pick<DetectorSettings, 'windows'> {
  method?: DetectorMethod;
  use?: string[];
  model?: string;
  group: string;
  size?: DetectorSettings['size'];
  top?: number;
  threshold?: number;
  out?: string;
  export?: string;
  evaluate?: DetectorMethod[] | true;
  seed: number;
}

const CANDIDATES_PRINTED = 10;

function parseSize(text: string): DetectorSettings['size'] {
  return {
    value: numberIn(0.01, 1e5)(text.replace(/\s*(m|px)$/i, '')),
    unit: /px$/i.test(text) ? 'px' : 'm',
  };
}

function parseWindows(text: string): [number, number] {
  const [inner, outer] = commaList(text).map(integerIn(1, LARGEST_WINDOW));
  if (!(inner < outer && inner % 2 && outer % 2))
    throw new InvalidArgumentError('Expected two odd sides, the inner first, as in 41,101.');
  return [inner, outer];
}

function parseMethods(text: string): DetectorMethod[] {
  if (!commaList(text).every((name) => Object.hasOwn(DETECTORS, name)))
    throw new InvalidArgumentError(`Expected some of ${Object.keys(DETECTORS).join(', ')}.`);
  return commaList(text) as DetectorMethod[];
}

function parseExport(path: string): string {
  if (!CANDIDATE_FORMATS.some((format) => extname(path).toLowerCase() === `.${format}`))
    throw new InvalidArgumentError('Expected a .geojson, .kml or .csv file.');
  return path;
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

async function detect(imagery: string, options: DetectOptions, work: Work): Promise<Output> {
  const found = await findImagery(imagery, options, work);
  const sought = await soughtSpectrum(found, options, inline(work));
  const {
    method = sought ? 'ace' : 'default',
    use,
    model,
    group,
    size = null,
    windows,
    top,
    threshold,
    out,
  } = options;
  const base: DetectorSettings = { method, bands: use ?? null, size, windows, sought };
  const narrowed = async (source: SourceDescription, subwork: Work): Promise<DetectorSettings> =>
    model ? { ...base, bands: await recommendedBands(source, { model, group }, subwork) } : base;

  if (options.evaluate) {
    const methods: DetectorMethod[] =
      options.evaluate === true
        ? ['default', 'rx', 'local-rx', ...(sought ? MATCH_METHODS : [])]
        : options.evaluate;
    const variants = methods.map(
      (own): DetectorVariant => ({
        label: DETECTORS[own],
        settingsFor: async () => ({ ...base, method: own }),
      }),
    );
    if (model)
      variants.push({
        label: `${DETECTORS[method]}, three recommended bands`,
        settingsFor: ({ source }, subwork) => narrowed(source, subwork),
      });
    const evaluations = await evaluateDetectors(found, variants, options.seed, work);
    return { json: { evaluations }, text: describeEvaluations(evaluations) };
  }
  if (method === 'learned')
    throw new InputError(
      'The learned detector learns from verdicts, so it runs in the app. Here, --evaluate learned judges it on labels.',
    );
  if (out && found.length > 1)
    throw new InputError(`${imagery}: holds ${found.length} scenes, and --out takes the scores of one.`);
  if (options.export)
    refuseOverwrite(
      options.export,
      found.flatMap(({ labelsPath }) => labelsPath ?? []).concat(options.spectrum ?? []),
    );

  const scenes = await (found.length > 1 ? work : inline(work)).mapSound(
    found,
    async (scene: FoundScene, subwork) => {
      const info = await subwork.stage(0, 0).run(readInfo, scene.source);
      const source = await registered(scene, info, subwork.stage(0, 0));
      const run = async (): ReturnType<typeof detectScene> =>
        detectScene(
          source,
          await narrowed(source, subwork),
          { top, threshold, keepScores: out ? writeScores(out) : undefined },
          sizedFor(info, subwork, work),
        );
      const { candidates, warnings } = await aboutScene(scene.name, run());
      subwork.warn(warnings.map((warning) => `${scene.name}: ${warning}`));
      return { name: scene.name, info, candidates };
    },
  );
  if (options.export)
    await writeWholeFile(
      options.export,
      encodeCandidates(scenes, extname(options.export).slice(1).toLowerCase() as 'csv'),
    );
  const rows = scenes.flatMap(({ name, candidates }) =>
    candidates
      .slice(0, top ?? CANDIDATES_PRINTED)
      .map(({ x, y, score, pixels, band }) => [name, band, x, y, pixels, significant(score)]),
  );
  return {
    json: {
      method,
      scenes: scenes.map(({ name, candidates }) => ({
        name,
        candidates: candidates.map(({ outline: _, ...candidate }) => candidate),
      })),
    },
    text: textTable([['scene', 'band', 'x', 'y', 'pixels', 'score'], ...rows], 2),
  };
}

export default function detectCommand(program: Command): void {
  addImageryCommand(program, 'detect', 'find targets that nobody has marked')
    .addOption(
      new Option('--method <name>', 'default: default, or ace with --like or --spectrum').choices(
        Object.keys(DETECTORS),
      ),
    )
    .option('--use <bands>', 'search these bands and indices only', commaList)
    .option('--model <file>', 'search the three bands that a trained model recommends')
    .option('--group <name>', 'with --model: the target group', ANY_GROUP)
    .option('--size <length>', 'the size sought, in metres or as 25px', parseSize)
    .option('--windows <inner,outer>', 'the sides of local RX’s windows, px', parseWindows, [41, 101])
    .option('--like <class>', 'find more of a marked class, or of a class of --spectrum')
    .option('--spectrum <library>', 'find a spectrum of a library')
    .option('--top <n>', 'the most candidates for a scene', integerIn(1, 20_000))
    .option('--threshold <score>', 'only candidates above this score', numberIn(-1e30, 1e30))
    .option('--out <tif>', 'write the score map of one scene')
    .option('--export <file>', 'write the candidates as .geojson, .kml or .csv', parseExport)
    .addOption(
      new Option('--evaluate [methods]', 'score detectors against the labels instead')
        .argParser(parseMethods)
        .conflicts(['out', 'export']),
    )
    .addOption(seedOption())
    .action((imagery: string, options: DetectOptions) =>
      runCommand(options, (work) => detect(imagery, options, work)),
    );
}
