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
  const asked: SelectionMethod[] = method === 'best' ? ['mahalanobis', 'even'] : [method];
  const others = compareMethods
    ? (Object.keys(SELECTION_METHODS) as SelectionMethod[]).filter(isPossible)
    : [];
  // Without constraints, an even spread is the equidistant channels, which are judged anyway.
  return [...new Set([...asked, ...others.filter((other) => other !== 'even')])];
}

/** One way of choosing, with its channels in each fold, and its predictions by fold and setting. */
interface Entrant {
  method: SelectionMethod | null;
  channels: number[][];
  predictions: Prediction[][];
}

const planesOf = (channels: number[], from: Features): Features => channels.map((channel) => from[channel]);
const setsOf = (channels: number[][]): string => JSON.stringify(channels.map((own) => own.toSorted()));

/** The equidistant channels first, and then each method's. Channels that two of them share are judged once. */
async function compete(prepared: PreparedDesign, settings: DesignSettings, work: Work): Promise<Entrant[]> {
  const { problem, splits } = prepared;
  const selections = await work
    .stage(0, 0.2, 'Selecting in each fold')
    .map(methodsToJudge(settings, prepared), async (method, subwork) => ({
      method,
      channels: await subwork.map(splits, ({ train }, part) =>
        part.run(select, { problem, method, rows: train }),
      ),
    }));
  const even = equidistant(problem.responses.length, settings.channels);
  const entrants = [{ method: null, channels: splits.map(() => even) }, ...selections];
  const distinct = [...groupBy(entrants, ({ channels }) => setsOf(channels))];
  const searched = await runTrials(
    prepared,
    distinct.map(([, [{ channels }]]) => ({
      channelsIn: (fold) => planesOf(channels[fold], problem.responses),
      settingsIn: () => GRIDS[settings.classifier],
    })),
    work.stage(0.2, 1, 'Searching the classifier’s settings'),
  );
  return entrants.map((entrant) => ({
    ...entrant,
    predictions: searched[distinct.findIndex(([sets]) => sets === setsOf(entrant.channels))],
  }));
}

/** The paper's Tables 2 and 3. Channels are chosen again inside each fold, from its training spectra alone. */
async function judge(
  prepared: PreparedDesign,
  settings: DesignSettings,
  work: Work,
): Promise<{ judgement: Judgement; method: SelectionMethod }> {
  const { problem, splits, otherBlocking } = prepared;
  const { responses, labels } = problem;
  const grid = GRIDS[settings.classifier];
  const [even, ...entrants] = (await compete(prepared, settings, work.stage(0, 0.6))).map((entrant) => {
    const label = entrant.method ? SELECTION_METHODS[entrant.method] : 'Equidistant';
    return { ...entrant, contender: contenderOf(label, entrant.predictions, splits, labels) };
  });
  const winner = entrants.reduce((best, other) =>
    settings.method === 'best' && other.contender.accuracy.mean > best.contender.accuracy.mean ? other : best,
  );
  const own = winner.channels;
  const losers = entrants.filter(
    (entrant) =>
      entrant !== winner && !(entrant.method === 'even' && entrant.predictions === even.predictions),
  );
  const contenders = [winner, even, ...losers].map(({ contender }) => contender);
  if (otherBlocking) {
    const trial: Trial = { channelsIn: (fold) => planesOf(own[fold], otherBlocking), settingsIn: () => grid };
    const [predictions] = await runTrials(prepared, [trial], work.stage(0.6, 0.7));
    const label = `${winner.contender.label}, ${settings.optics.blocked ? 'unblocked' : 'blocked'}`;
    contenders.splice(2, 0, contenderOf(label, predictions, splits, labels));
  }

  const evenly = (count: number): Features => planesOf(equidistant(responses.length, count), responses);
  const [forOwn, forEven] = [winner, even].map(({ predictions }) =>
    settingPerFold(predictions, splits, labels),
  );
  const shorter = Array.from({ length: settings.channels - 1 }, (_, at): Trial[] => [
    {
      channelsIn: (fold) => planesOf(own[fold].slice(0, at + 1), responses),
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
  const judgement = {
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
  return { judgement, method: winner.method as SelectionMethod };
}

/** Chooses a sensor's channels from the whole library, and says how well such a choice classifies unseen spectra. */
export async function designSensor(
  library: SpectralLibrary,
  settings: DesignSettings,
  work: Work,
): Promise<SensorDesign> {
  const prepared = await work.stage(0, 0.02, 'Simulating the filters').run(prepare, { library, settings });
  const { problem, filters, splits, warnings } = prepared;
  const { judgement, method } =
    splits.length > 1
      ? await judge(prepared, settings, work.stage(0.02, 0.97))
      : { judgement: null, method: methodsToJudge(settings, prepared)[0] };
  const rows = allRows(problem.labels.classes.length);
  const chosen = await work.stage(0.97, 1).run(select, { problem, method, rows });
  const [own, even] = judgement?.contenders.map(({ accuracy }) => accuracy) ?? [];
  if (own && even.mean - own.mean > Math.max(own.spread, even.spread))
    warnings.push(
      'Equidistant channels classify this library better than these do. Try another method, or fewer constraints.',
    );
  if (own?.capped)
    warnings.push('The solver’s cap on iterations stopped some fits, so their accuracy may be a little low.');
  return {
    libraryName: library.name,
    settings,
    ...(settings.method === 'best' && { winner: method }),
    library: prepared.library,
    channels: chosen.map((at) => filters[at]),
    judgement,
    warnings,
  };
}
