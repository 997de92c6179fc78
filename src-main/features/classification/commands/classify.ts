import { type Command, Option } from 'commander';
import { readRules } from '#main/formats/read-rules';
import type { Work } from '#main/runtime/work';
import { pathsOf, refuseClashes } from '#main/scenes/source-files';
import type { Recipe } from '#main/shared/classification/classification';
import {
  CLASSIFY_METHODS,
  type ClassifySettings,
  DEFAULT_CLASSIFY,
  type MapFinish,
  needsTraining,
} from '#main/shared/classification/classification';
import { parseSettings } from '#main/shared/fields';
import { InputError } from '#main/shared/input-error';
import { significant } from '#main/shared/wording';
import { numberFor } from '#main/terminal/checked-options';
import { findOneScene } from '#main/terminal/find-imagery';
import { addImageryCommand, commaList, type ImageryOptions, seedOption } from '#main/terminal/options';
import { placeImagery } from '#main/terminal/place-imagery';
import { type Output, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { classifyImagery } from '../classify-imagery';
import { classifySettings, finishSettings, recipeSettings } from '../settings';
import { describeAccuracy } from '../terminal/accuracy-text';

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

async function recipeOf(options: ClassifyOptions): Promise<Recipe> {
  const { training, rules, model } = options;
  const method = options.method ?? (rules ? 'rules' : DEFAULT_CLASSIFY.method);
  if (rules && method !== 'rules') throw new InputError(`--rules does not go with --method ${method}.`);
  if (needsTraining(method) && !training && !model)
    throw new InputError(`--method ${method} needs training regions. Give them with --training.`);
  if (method === 'rules' && !rules)
    throw new InputError('--method rules needs a file of rules. Give it with --rules.');
  const settings = {
    ...options,
    method,
    bands: options.use,
    leftOut: options.leaveOut,
    rules: rules && (await readRules(rules)),
  };
  return parseSettings(recipeSettings, { settings, finish: options, savedModel: model });
}

async function classify(imagery: string, options: ClassifyOptions, work: Work): Promise<Output> {
  const { out, confidence, csv, saveModel } = options;
  work.runner.warmUp?.();
  const [scene] = await placeImagery(
    [await findOneScene(imagery, options, work)],
    imagery,
    options,
    work.stage(0, 0),
  );
  refuseClashes(
    [out, confidence, csv, saveModel],
    [...pathsOf(scene.source), options.training, options.rules, options.model],
  );
  const { model, heldOut, areas } = await classifyImagery(scene, await recipeOf(options), options, work);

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
  const fields = { ...classifySettings.shape, ...finishSettings.shape };
  addImageryCommand(program, 'classify', 'classify every pixel of a scene')
    .requiredOption('--out <tif>', 'the class map')
    .addOption(
      new Option('--method <name>', 'default: ml, or rules with --rules').choices(
        Object.keys(CLASSIFY_METHODS),
      ),
    )
    .option('--training <file>', 'polygons, points or a label raster')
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
    .option('--components <n>', 'classify on this many principal components', numberFor(fields.components))
    .option('--leave-out <classes>', 'train without these classes', commaList)
    .option('--trees <n>', 'of the forest', numberFor(fields.trees), DEFAULT_CLASSIFY.trees)
    .option('--hidden <n>', 'units of the perceptron', numberFor(fields.hidden), DEFAULT_CLASSIFY.hidden)
    .option('--clusters <n>', 'of ISODATA', numberFor(fields.clusters), DEFAULT_CLASSIFY.clusters)
    .option('--segment <px>', 'the side of an object', numberFor(fields.segment))
    .option(
      '--reject <confidence>',
      'leave less confident pixels unclassified, 0 to 1',
      numberFor(fields.reject),
      0,
    )
    .option('--majority <px>', 'the side of a majority filter', numberFor(fields.majority), 1)
    .option('--sieve <pixels>', 'merge smaller patches into their neighbours', numberFor(fields.sieve), 1)
    .option('--confidence <tif>', 'also write the confidence map')
    .option('--csv <file>', 'also write each class’s area')
    .option('--overviews', 'add overviews, for quick display')
    .addOption(seedOption())
    .action((imagery: string, options: ClassifyOptions) =>
      runCommand(options, (work) => classify(imagery, options, work)),
    );
}
