import { dataOf, listFits } from '#main/analysis/prediction/fits';
import { type GroupMembers, NO_LABELS, type SampledScene } from '#main/analysis/prediction/training-set';
import { planWindows } from '#main/analysis/prediction/windows';
import { discard } from '#main/formats/change-files';
import { pickRows } from '#main/learning/features';
import { resumable } from '#main/runtime/resumable';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import type { MarkedInput } from '#main/scenes/marked-input';
import { bandLabel } from '#main/shared/band-names';
import { InputError } from '#main/shared/input-error';
import type { TrainingReport } from '#main/shared/prediction/prediction';
import { DEFAULT_TRAINING, type TrainingSettings } from '#main/shared/prediction/training-settings';
import type { SceneOrigin } from '#main/shared/scene';
import type { VisibilitySettings } from '#main/shared/visibility/visibility';
import { counted } from '#main/shared/wording';
import { version } from '../../../package.json';
import { chooseSearchBands } from './choose-search-bands';
import assemble from './tasks/assemble';
import finish from './tasks/finish';
import fit from './tasks/fit';
import samples from './tasks/samples';

export interface LabelledScene extends Pick<SceneOrigin, 'flight' | 'site'> {
  name: string;
  input: MarkedInput;
  /** Gives the result that is stored for these settings, where the scene has a store. */
  remember?(settings: unknown, compute: () => Promise<PlacedSamples>): Promise<PlacedSamples>;
}

export type PlacedSamples = Awaited<ReturnType<typeof samples.run>>;

export interface TrainingRun {
  scenes: LabelledScene[];
  /** The target groups, given the classes that the scenes hold. */
  groupsOf(classNames: string[]): GroupMembers;
  settings: TrainingSettings;
  ranges: VisibilitySettings['ranges'];
  /** Holds finished fits until the run has been saved, so that a stopped run goes on from there. */
  resumeFolder: string;
}

/** Trains and judges every band, learner and group. Only then is `save` given the model file. */
export async function trainPredictor(
  { scenes, groupsOf, settings, ranges, resumeFolder }: TrainingRun,
  work: Work,
  save: (file: Uint8Array, report: TrainingReport) => Promise<void>,
): Promise<TrainingReport> {
  if (scenes.length === 0) throw new InputError(NO_LABELS);
  const { contextBand, indices, seed } = settings;
  const plan = planWindows(scenes.length);
  const sampled = await work
    .stage(0, 0.2, `Reading ${counted(scenes.length, 'scene')}`)
    .mapSound(scenes, async ({ input, remember, name, flight, site }, subwork) => {
      const request = { visibility: { indices, ranges }, contextBand, plan };
      const compute = (): Promise<PlacedSamples> =>
        aboutScene(name, subwork.run(samples, { ...request, scene: input }));
      return { input, name, flight, site, ...(await (remember?.(request, compute) ?? compute())) };
    });
  const warnings = sampled.flatMap((scene) => scene.warnings.map((warning) => `${scene.name}: ${warning}`));
  const classNames = new Set(
    sampled.flatMap((scene) =>
      scene.samples.flatMap(({ targets }) => targets.map(({ className }) => className)),
    ),
  );
  if (classNames.size === 0 && warnings.length) throw new InputError(warnings[0]);
  const members = groupsOf([...classNames]);
  const bare = sampled.map(({ input: _, ...scene }): SampledScene => scene);
  const set = await work.stage(0.2, 0.2).run(assemble, { scenes: bare, members, settings });
  if (contextBand !== DEFAULT_TRAINING.contextBand)
    warnings.push(
      `${bandLabel(contextBand)} is the context band, so it is not among the bands that are ranked.`,
    );
  work.warn([...warnings, ...set.warnings]);

  const fits = await resumable(work.stage(0.2, 0.85), resumeFolder).map(
    listFits(set),
    async (piece, subwork) => {
      work.observer.message(
        `Group ${set.groups[piece.group].group}: ${piece.on ? 'tuning and testing' : 'fitting the final models'}`,
      );
      const held = piece.on && pickRows(set.features, set.trials[piece.on.trial].folds[piece.on.fold].test);
      return { ...piece, ...(await subwork.run(fit, { data: dataOf(set, piece, settings), held })) };
    },
  );
  const searches = await chooseSearchBands(
    set,
    set.origins.map((at) => sampled[at].input),
    members,
    work.stage(0.85, 0.97, 'Choosing the bands to search'),
  );
  const { report, file } = await work
    .stage(0.97, 1, 'Judging the models')
    .run(finish, { set, fits, searches, ranges, version, seed, contextBand, window: plan.side, warnings });
  work.warn(report.warnings);
  await save(file, report);
  await discard(resumeFolder);
  return report;
}
