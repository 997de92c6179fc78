import { contenderOf, fewestEnough, foldAccuracy, settingPerFold } from '#main/analysis/sensor/accuracy';
import {
  type ClassifierSetting,
  describeSetting,
  GRIDS,
  type Prediction,
} from '#main/analysis/sensor/classifiers';
import { equidistant } from '#main/analysis/sensor/constraints';
import type { PreparedDesign } from '#main/analysis/sensor/design-problem';
import { isSmallEnough } from '#main/analysis/sensor/separation';
import { allRows, type Features } from '#main/learning/features';
import type { Work } from '#main/runtime/work';
import { groupBy } from '#main/shared/group-by';
import {
  type DesignSettings,
  type Judgement,
  SELECTION_METHODS,
  type SelectionMethod,
  type SensorDesign,
} from '#main/shared/sensor/sensor';
import type { SpectralLibrary } from '#main/shared/sensor/spectral-library';
import predict from './tasks/predict';
import prepare from './tasks/prepare';
import select from './tasks/select';

/** Some channels to judge: their responses in each fold, and the settings to try there. */
interface Trial {
  channelsIn(fold: number): Features;
  settingsIn(fold: number): ClassifierSetting[];
}

/** Predictions by trial, fold and setting. */
async function runTrials(
  { problem: { labels, seed }, splits }: PreparedDesign,
  trials: Trial[],
  work: Work,
): Promise<Prediction[][][]> {
  const pieces = trials.flatMap((trial) =>
    splits.map((split, fold) => ({
      channels: trial.channelsIn(fold),
      settings: trial.settingsIn(fold),
      split,
    })),
  );
  const predictions = await work.map(pieces, (piece, subwork) =>
    subwork.run(predict, { ...piece, labels, seed }),
  );
  return trials.map((_, trial) => predictions.slice(trial * splits.length, (trial + 1) * splits.length));
}

function methodsToJudge(
  { method, compareMethods }: DesignSettings,
  { problem }: PreparedDesign,
): SelectionMethod[] {
  const isPossible = (other: SelectionMethod): boolean =>
    other === 'exhaustive' ? isSmallEnough(problem.rules) : other !== 'tvi' || problem.targets.length > 0;
  return [
    ...new Set([
      method,
      ...(compareMethods ? (Object.keys(SELECTION_METHODS) as SelectionMethod[]).filter(isPossible) : []),
    ]),
  ];
}

/** The paper's Tables 2 and 3. Channels are chosen again inside each fold, from its training spectra alone. */
async function judge(prepared: PreparedDesign, settings: DesignSettings, work: Work): Promise<Judgement> {
  const { problem, splits, otherBlocking } = prepared;
  const { responses, labels } = problem;
  const methods = methodsToJudge(settings, prepared);
  const selections = await work
    .stage(0, 0.15, 'Selecting in each fold')
    .map(methods, (method, subwork) =>
      subwork.map(splits, ({ train }, part) => part.run(select, { problem, method, rows: train })),
    );
  const [own] = selections;
  const planesOf = (channels: number[], from: Features = responses): Features =>
    channels.map((channel) => from[channel]);
  const evenly = (count: number): Features => planesOf(equidistant(responses.length, count));
  const entrants: [string, Trial['channelsIn']][] = [
    [SELECTION_METHODS[methods[0]], (fold) => planesOf(own[fold])],
    ['Equidistant', () => evenly(settings.channels)],
    ...methods
      .slice(1)
      .map((method, at): (typeof entrants)[number] => [
        SELECTION_METHODS[method],
        (fold) => planesOf(selections[at + 1][fold]),
      ]),
  ];
  if (otherBlocking)
    entrants.splice(2, 0, [
      `${SELECTION_METHODS[methods[0]]}, ${settings.optics.blocked ? 'unblocked' : 'blocked'}`,
      (fold) => planesOf(own[fold], otherBlocking),
    ]);

  const grid = GRIDS[settings.classifier];
  const searched = await runTrials(
    prepared,
    entrants.map(([, channelsIn]) => ({ channelsIn, settingsIn: () => grid })),
    work.stage(0.15, 0.7, 'Searching the classifier’s settings'),
  );
  const contenders = entrants.map(([label], at) => contenderOf(label, searched[at], splits, labels));

  const [forOwn, forEven] = searched.slice(0, 2).map((byFold) => settingPerFold(byFold, splits, labels));
  const shorter = Array.from({ length: settings.channels - 1 }, (_, at): Trial[] => [
    {
      channelsIn: (fold) => planesOf(own[fold].slice(0, at + 1)),
      settingsIn: (fold) => [grid[forOwn[fold]]],
    },
    { channelsIn: () => evenly(at + 1), settingsIn: (fold) => [grid[forEven[fold]]] },
  ]);
  const points = (await runTrials(prepared, shorter.flat(), work.stage(0.7, 1, 'Trying fewer channels'))).map(
    (byFold) => foldAccuracy(byFold.flat(), splits, labels),
  );
  const curve = [
    ...shorter.map((_, at) => ({ selected: points[2 * at], equidistant: points[2 * at + 1] })),
    { selected: contenders[0].accuracy, equidistant: contenders[1].accuracy },
  ];
  const tested = splits.flatMap(({ test }) => [...test]);
  return {
    settings: grid.map(describeSetting),
    contenders,
    majority:
      Math.max(...[...groupBy(tested, (row) => labels.classes[row]).values()].map((rows) => rows.length)) /
      tested.length,
    curve,
    enough: fewestEnough(
      curve.map(({ selected }) => selected),
      splits.length,
    ),
  };
}

/** Chooses a sensor's channels from the whole library, and says how well such a choice classifies unseen spectra. */
export async function designSensor(
  library: SpectralLibrary,
  settings: DesignSettings,
  work: Work,
): Promise<SensorDesign> {
  const prepared = await work.stage(0, 0.02, 'Simulating the filters').run(prepare, { library, settings });
  const { problem, filters, splits, warnings } = prepared;
  const chosen = await work
    .stage(0.02, 0.05)
    .run(select, { problem, method: settings.method, rows: allRows(problem.labels.classes.length) });
  const judgement = splits.length > 1 ? await judge(prepared, settings, work.stage(0.05, 1)) : null;
  const [own, even] = judgement?.contenders.map(({ accuracy }) => accuracy) ?? [];
  if (own && even.mean - own.mean > Math.max(own.spread, even.spread))
    warnings.push('Equidistant channels classify this library better than these do. Try another method.');
  if (own?.capped)
    warnings.push('The solver’s cap on iterations stopped some fits, so their accuracy may be a little low.');
  return {
    libraryName: library.name,
    settings,
    library: prepared.library,
    channels: chosen.map((at) => filters[at]),
    judgement,
    warnings,
  };
}
