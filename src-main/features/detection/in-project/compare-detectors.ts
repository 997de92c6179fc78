import type * as z from 'zod';
import { formulasBehind, withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { shapesOf } from '#main/features/targets/in-project/marked-scene';
import { ResultKind } from '#main/project/results';
import { checkScene, soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type { DetectorEvaluation } from '#main/shared/detection/detection';
import { DEFAULT_SEED } from '#main/shared/random';
import type { Scene } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import { listScenes } from '#main/store/scenes';
import { listTargets } from '#main/store/views';
import type { DetectorVariant } from '../evaluate-detectors';
import { evaluateDetectors } from '../evaluate-detectors';
import type { evaluatedVariants } from '../settings';
import { settingsInScene } from './search';

export interface DetectorComparison {
  sceneCount: number;
  at: string;
  evaluations: DetectorEvaluation[];
}

/** It is about the whole project, and names the scenes and bands that it was made from. */
const comparedDetectors = new ResultKind<{
  comparison: DetectorComparison;
  sceneIds: number[];
  bands: string[];
}>('compared detectors', 2);

function inputsOf(project: Project, scenes: Scene[], bands: string[]): unknown {
  return [
    scenes.map(({ id, revision }) => [revision, shapesOf(listTargets(project, id))]),
    formulasBehind(project, bands),
  ];
}

/** The last comparison, unless its scenes or their targets have changed since. Then it is only said to be old. */
export async function latestComparison(
  project: Project,
  work: Work,
): Promise<{ latest: DetectorComparison | null; isOld: boolean }> {
  const last = comparedDetectors.last(project, 0);
  if (!last) return { latest: null, isOld: false };
  const listed = new Set(listScenes(project).map(({ id }) => id));
  const scenes = await work.map(
    last.sceneIds.filter((id) => listed.has(id)),
    (id, subwork) => checkScene(project, id, subwork),
  );
  const current = comparedDetectors.recall(
    project,
    0,
    inputsOf(
      project,
      scenes.filter(({ withheld }) => !withheld),
      last.bands,
    ),
  );
  return { latest: current?.comparison ?? null, isOld: !current };
}

/** Judges detectors on the project's targets, and keeps the figures. Returns how many could be run. */
export async function compareDetectors(
  project: Project,
  sceneIds: number[],
  variants: z.output<typeof evaluatedVariants>,
  work: Work,
): Promise<number> {
  const sound = await work.stage(0, 0).map(sceneIds, (id, subwork) => soundScene(project, id, subwork));
  const bands = variants.flatMap(({ settings }) => settings.bands ?? []);
  const inputs = inputsOf(project, sound, bands);
  const scenes = sound.map(({ id, site, source }) => ({
    id,
    site,
    targets: listTargets(project, id),
    source: withProjectFormulas(project, source),
  }));
  const compared = variants.map(
    ({ label, settings }): DetectorVariant<(typeof scenes)[number]> => ({
      label,
      settingsFor: ({ id }, subwork) => settingsInScene(project, id, settings, subwork),
    }),
  );
  const evaluations = await evaluateDetectors(scenes, compared, DEFAULT_SEED, work);
  const comparison = { sceneCount: scenes.length, at: new Date().toISOString(), evaluations };
  comparedDetectors.keep(project, 0, inputs, { comparison, sceneIds, bands });
  return evaluations.length;
}
