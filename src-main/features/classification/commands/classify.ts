import { readFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { decodeClassModel, encodeClassModel } from '#main/analysis/classification/model-file';
import type { Trained } from '#main/analysis/classification/train-model';
import { readRules } from '#main/formats/read-rules';
import { writeWholeFile } from '#main/formats/write-whole';
import { areasCsv } from '#main/report/class-areas';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import { registered } from '#main/scenes/register-scene';
import { pathsOf, refuseClashes } from '#main/scenes/source-files';
import { writeRaster } from '#main/scenes/write-raster';
import {
  CLASSIFY_LIMITS,
  CLASSIFY_METHODS,
  type ClassifySettings,
  DEFAULT_CLASSIFY,
  type MapFinish,
  needsTraining,
} from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { significant } from '#main/shared/wording';
import { findOneScene } from '#main/terminal/one-scene';
import {
  addImageryCommand,
  commaList,
  type ImageryOptions,
  integerIn,
  numberIn,
  seedOption,
} from '#main/terminal/options';
import { inline, type Output, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { describeClasses } from '../sources/classes';
import readRegions from '../tasks/read-regions';
import train from '../tasks/train';
import { describeAccuracy } from '../terminal/accuracy-text';
import { writeClassMap } from '../write-class-map';

type ClassifyOptions = ImageryOptions &
  MapFinish &
  Pick<ClassifySettings, 'method' | 'trees' | 'hidden' | 'clusters' | 'seed'> &
  Partial<Record<'training' | 'field' | 'rules' | 'model' | 'saveModel' | 'confidence' | 'csv', string>> & {
    out: string;
    use?: string[];
    leaveOut?: string[];
    components?: number;
    segment?: number;
    overviews?: boolean;
  };

function oddSide(text: string): number {
  const side = integerIn(1, CLASSIFY_LIMITS.majority)(text);
  if (side % 2 === 0) throw new InvalidArgumentError('Expected an odd side, such as 3 or 5.');
  return side;
}

async function modelFor(
  source: SourceDescription,
  scene: RasterInfo,
  finish: MapFinish,
  options: ClassifyOptions,
  work: Work,
): Promise<Pick<Trained, 'model' | 'heldOut'>> {
  const { training, field, trees, hidden, clusters, seed } = options;
  if (options.model)
    return { model: decodeClassModel(await readFile(options.model), options.model), heldOut: null };
  const method = options.method ?? (options.rules ? 'rules' : DEFAULT_CLASSIFY.method);
  if (options.rules && method !== 'rules')
    throw new InputError(`--rules does not go with --method ${method}.`);
  if (needsTraining(method) && !training)
    throw new InputError(`--method ${method} needs training regions. Give them with --training.`);
  if (method === 'rules' && !options.rules)
    throw new InputError('--method rules needs a file of rules. Give it with --rules.');
  const { regions, warnings } = training
    ? await work.run(readRegions, { path: training, field, scene })
    : { regions: [], warnings: [] };
  const { use: bands = null, components = null, segment = null, leaveOut: leftOut = [] } = options;
  const unknown = leftOut.filter((name) =>
    regions.every(({ className }) => className.toLowerCase() !== name.toLowerCase()),
  );
  if (unknown.length) throw new InputError(`--leave-out: there is no class ${unknown.join(', ')}.`);
  const settings = {
    method,
    bands,
    components,
    segment,
    leftOut,
    trees,
    hidden,
    clusters,
    seed,
    rules: options.rules ? await readRules(options.rules) : [],
  };
  const trained = await aboutScene(
    (method === 'rules' ? options.rules : training) ?? 'The scene',
    work.run(train, { source, regions, settings, finish, colours: {} }),
  );
  work.warn([...warnings, ...trained.warnings]);
  return trained;
}

async function classify(imagery: string, options: ClassifyOptions, work: Work): Promise<Output> {
  const { out, confidence, csv, saveModel, reject, majority, sieve } = options;
  const { scene, info, sized } = await findOneScene(imagery, options, work);
  refuseClashes(
    [out, confidence, csv, saveModel],
    [...pathsOf(scene.source), options.training, options.rules, options.model],
  );
  const source = await registered(scene, info, inline(work).stage(0, 0));
  const finish = { reject, majority, sieve };
  // Asking now starts the threads, which get ready while the model is trained.
  void sized.runner.concurrency;
  const { model, heldOut } = await modelFor(source, info, finish, options, inline(work).stage(0, 0.1));
  const areas = await aboutScene(
    imagery,
    writeClassMap(
      { source, model, finish },
      out,
      options.overviews ?? false,
      sized.stage(0.1, confidence ? 0.5 : 1),
    ),
  );
  if (confidence)
    await writeRaster(
      describeClasses({ source, model, finish, output: 'confidence' }),
      confidence,
      {},
      sized.stage(0.5, 1),
    );
  if (csv) await writeWholeFile(csv, areasCsv(areas));
  if (saveModel) await writeWholeFile(saveModel, encodeClassModel(model));

  const table = textTable([
    ['class', 'code', 'pixels', 'hectares'],
    ...areas.map(({ name, code, pixels, hectares }) => [name, code, pixels, significant(hectares, 4)]),
  ]);
  return {
    json: {
      method: model.method,
      classes: areas.slice(0, -1),
      unclassified: areas.at(-1),
      accuracy: heldOut?.accuracy ?? { overall: null, kappa: null },
    },
    text: heldOut
      ? `${table}\n\nOn ${model.method === 'rules' ? 'all the regions' : 'regions that were held out'}:\n${describeAccuracy(heldOut.accuracy)}`
      : table,
  };
}

export default function classifyCommand(program: Command): void {
  addImageryCommand(program, 'classify', 'classify every pixel of a scene')
    .requiredOption('--out <tif>', 'the class map')
    .addOption(
      new Option('--method <name>', 'default: ml, or rules with --rules').choices(
        Object.keys(CLASSIFY_METHODS),
      ),
    )
    .option('--training <file>', 'polygons, points or a label raster')
    .option('--field <name>', 'the attribute that holds the class')
    .option('--rules <file>', 'lines of "class: condition"; the first that holds wins')
    .addOption(
      new Option('--model <file>', 'apply a saved model instead of training one').conflicts([
        'method',
        'training',
        'rules',
        'use',
        'components',
        'leaveOut',
      ]),
    )
    .option('--save-model <file>', 'keep the model for the next flight')
    .option('--use <bands>', 'these bands and indices only', commaList)
    .option('--components <n>', 'classify on this many principal components', integerIn(1, 4096))
    .option('--leave-out <classes>', 'train without these classes', commaList)
    .option('--trees <n>', 'of the forest', integerIn(1, CLASSIFY_LIMITS.trees), DEFAULT_CLASSIFY.trees)
    .option(
      '--hidden <n>',
      'units of the perceptron',
      integerIn(1, CLASSIFY_LIMITS.hidden),
      DEFAULT_CLASSIFY.hidden,
    )
    .option('--clusters <n>', 'of ISODATA', integerIn(2, CLASSIFY_LIMITS.clusters), DEFAULT_CLASSIFY.clusters)
    .option('--segment <px>', 'the side of an object', integerIn(2, CLASSIFY_LIMITS.segment))
    .option('--reject <confidence>', 'leave less confident pixels unclassified, 0 to 1', numberIn(0, 1), 0)
    .option('--majority <px>', 'the side of a majority filter', oddSide, 1)
    .option(
      '--sieve <pixels>',
      'merge smaller patches into their neighbours',
      integerIn(1, CLASSIFY_LIMITS.sieve),
      1,
    )
    .option('--confidence <tif>', 'also write the confidence map')
    .option('--csv <file>', 'also write each class’s area')
    .option('--overviews', 'add overviews, for quick display')
    .addOption(seedOption())
    .action((imagery: string, options: ClassifyOptions) =>
      runCommand(options, (work) => classify(imagery, options, work)),
    );
}
