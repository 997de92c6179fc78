import { allRows, type Features, featuresFromRows, meanOf } from '#main/learning/features';
import { holdOut, type Split } from '#main/learning/splits';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import {
  ANY_GROUP,
  CONTEXT_NAMES,
  type SplitKind,
  type TrainingReport,
} from '#main/shared/prediction/prediction';
import type { TrainingSettings } from '#main/shared/prediction/training-settings';
import { seededRandom } from '#main/shared/random';
import { counted, shortened } from '#main/shared/wording';
import { richContext } from './band-looks';
import {
  type Grouping,
  groupingsOf,
  heldOutSplits,
  heldOutWarnings,
  type PlacedScene,
  TEST_SHARE,
} from './held-out';
import type { SceneSamples } from './samples';
import { thinned } from './windows';

const MAX_SAMPLES = 4000;
/** The fewest samples of a group, and of its training part in any split. */
const MIN_SAMPLES = 10;
const MIN_TRAINING = 5;
/** Of the names in a warning, in characters. */
const LONGEST_LIST = 200;
export const NO_LABELS =
  'No targets are marked, so there is nothing to learn from. Mark some, or bring the label files with the imagery.';

export interface SampledScene extends PlacedScene, SceneSamples {
  name: string;
}

/** Class names by target group. */
export type GroupMembers = Record<string, string[]>;

export interface GroupData {
  group: string;
  /** For each sample, the mean TVI by band of the group's targets; null where it holds none. */
  tvi: (number[] | null)[];
}

export interface TrainingSet extends Pick<TrainingReport, 'bands' | 'scenes' | 'samples' | 'warnings'> {
  /** The rich context; its first 46 planes are the context state. */
  features: Features;
  /** Where each of its scenes is among those that were sampled. */
  origins: number[];
  groups: GroupData[];
  groupings: Grouping[];
  /** All groups share their splits, so that a general and a specialised model meet the same unseen samples. */
  trials: { split: SplitKind; folds: Split[] }[];
}

/** The rows of a split that hold the group's targets; null where they cannot train and test it. */
export function groupFold({ tvi }: GroupData, { train, test }: Split): Split | null {
  const own = { train: train.filter((row) => tvi[row]), test: test.filter((row) => tvi[row]) };
  return own.train.length >= MIN_TRAINING && own.test.length > 0 ? own : null;
}

/** The scenes that have the commonest set of bands. The others are named in `warnings`. */
export function withCommonBands<Scene extends { name: string; bands: string[] }>(
  scenes: Scene[],
  warnings: string[],
): { bands: string[]; usable: Scene[] } {
  if (scenes.length === 0) throw new InputError(NO_LABELS);
  const counts = new Map<string, number>();
  const keys = scenes.map(({ bands }) => bands.toSorted().join());
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const most = Math.max(...counts.values());
  const { bands } = scenes[keys.findIndex((key) => counts.get(key) === most)];
  if (bands.length < 2)
    throw new InputError(`Comparing bands needs two or more, and the scenes have ${bands.join() || 'none'}.`);
  const byLack = groupBy(scenes, (scene) => bands.filter((band) => !scene.bands.includes(band)).join(', '));
  for (const [missing, lacking] of byLack) {
    const names = shortened(lacking.map(({ name }) => name).join(', '), LONGEST_LIST);
    if (missing)
      warnings.push(`${counted(lacking.length, 'scene')} left out for lack of ${missing}: ${names}.`);
  }
  return { bands, usable: byLack.get('') ?? [] };
}

export function assembleTrainingSet(
  sampled: SampledScene[],
  members: GroupMembers,
  settings: TrainingSettings,
): TrainingSet {
  const warnings: string[] = [];
  const { bands, usable } = withCommonBands(
    sampled.filter(({ samples }) => samples.length),
    warnings,
  );
  const all = usable.flatMap(({ samples, bands: own }, scene) => {
    const places = bands.map((band) => own.indexOf(band));
    return samples.map((sample) => ({ ...sample, scene, places }));
  });
  const samples = thinned(all, MAX_SAMPLES);
  if (samples.length < all.length)
    warnings.push(`${MAX_SAMPLES} of the ${all.length} samples are used, evenly spaced.`);
  const features = featuresFromRows(
    samples.map(({ context, looks, places }) =>
      richContext(
        context,
        places.map((place) => looks[place]),
      ),
    ),
  );
  const constant = CONTEXT_NAMES.filter((_, feature) =>
    features[feature].every((value) => value === features[feature][0]),
  );

  const wanted = [ANY_GROUP, ...new Set(settings.groups ?? Object.keys(members))].filter(
    (group, index) => index === 0 || group !== ANY_GROUP,
  );
  const candidates = wanted.map((group): GroupData => {
    if (group !== ANY_GROUP && !Object.hasOwn(members, group)) {
      throw new InputError(
        `There is no target group "${group}". The groups are ${[ANY_GROUP, ...Object.keys(members)].join(', ')}.`,
      );
    }
    const tvi = samples.map(({ targets, places }) => {
      const own = targets.filter(
        ({ className }) => group === ANY_GROUP || members[group].includes(className),
      );
      return own.length ? places.map((place) => meanOf(own.map((target) => target.tvi[place]))) : null;
    });
    return { group, tvi };
  });
  const sizeOf = ({ tvi }: GroupData): number => tvi.filter(Boolean).length;
  const large = candidates.filter((data) => sizeOf(data) >= MIN_SAMPLES);
  if (large.length === 0) {
    throw new InputError(
      `The marked targets give ${counted(samples.length, 'sample')}, and training needs ${MIN_SAMPLES}. Add labelled scenes.`,
    );
  }
  if (constant.length === CONTEXT_NAMES.length) {
    throw new InputError(
      `The context band (${settings.contextBand}) looks the same in every sample: all its features are constant. Choose another.`,
    );
  }
  if (constant.length) warnings.push(`Constant in every sample, and so ignored: ${constant.join(', ')}.`);

  const groupings = groupingsOf(usable, samples);
  const serves = (data: GroupData, splits: Split[]): boolean =>
    splits.some((split) => groupFold(data, split));
  const heldOut = groupings.slice(0, 1).map((grouping) => ({
    split: grouping.unit,
    folds: heldOutSplits(grouping, seededRandom(settings.seed, 0), (split) =>
      large.every((data) => groupFold(data, split)),
    ),
  }));
  if (heldOut.length === 0 && settings.split !== 'random') {
    throw new InputError(
      'The data shows a single site, and all its windows overlap, so nothing can be held out. Add scenes, or choose the random split.',
    );
  }
  warnings.push(...heldOutWarnings(groupings[0]));
  const strata = Array.from(allRows(samples.length), (row) =>
    large.map(({ tvi }) => Number(!tvi[row])).join(''),
  );
  const random = {
    split: 'random',
    folds: [holdOut(samples.length, TEST_SHARE, seededRandom(settings.seed, 1), { strata })],
  } as TrainingSet['trials'][number];

  const groups = large.filter((data) => serves(data, (heldOut[0] ?? random).folds));
  for (const data of candidates.filter((candidate) => !groups.includes(candidate))) {
    const cause = large.includes(data)
      ? `too few lie outside any one ${groupings[0]?.unit ?? 'part'} to train on`
      : `${MIN_SAMPLES} are needed`;
    const message = `Group ${data.group} is left out: it has ${counted(sizeOf(data), 'sample')}, and ${cause}.`;
    if (data.group === ANY_GROUP) throw new InputError(message);
    warnings.push(message);
  }
  return {
    bands,
    scenes: usable.map(({ name, flight }) => ({ name, flight })),
    samples: samples.map(({ scene, window }) => ({ scene, window })),
    features,
    origins: usable.map((scene) => sampled.indexOf(scene)),
    groups,
    groupings,
    trials: settings.split === 'random' ? [random, ...heldOut] : [...heldOut, random],
    warnings,
  };
}
