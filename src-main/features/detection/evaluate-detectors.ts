import { type SceneEvaluation, summariseEvaluation } from '#main/analysis/detection/evaluation';
import type { Work } from '#main/runtime/work';
import type { MarkedInput } from '#main/scenes/marked-input';
import type { Candidate, DetectorEvaluation, DetectorSettings } from '#main/shared/detection/detection';
import { strengthOf } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import { detectScene } from './detect-scene';
import evaluate from './tasks/evaluate';
import learn from './tasks/learn';

export type EvaluatedScene = MarkedInput & { site: string };

export interface DetectorVariant<Scene = EvaluatedScene> {
  label: string;
  /** A recommendation of bands differs from scene to scene. */
  settingsFor(scene: Scene, work: Work): Promise<DetectorSettings>;
}

interface Run {
  site: string;
  isLearned: boolean;
  candidates: Candidate[];
  evaluation: SceneEvaluation;
}

/** Ranks each scene's candidates by a detector learned from the labels of other sites. */
async function onHeldOutSites(runs: Run[], seed: number, work: Work): Promise<SceneEvaluation[]> {
  const examples = runs.flatMap(({ site, candidates, evaluation }) =>
    candidates.map((candidate, at) => ({ candidate, site, isTarget: evaluation.outcomes[at].target >= 0 })),
  );
  const { heldOut } = await work.run(learn, { examples, seed });
  if (!heldOut)
    throw new InputError('The learned detector is judged on held-out sites, so it needs targets at several.');
  let next = 0;
  return runs.map(({ evaluation }) => {
    const outcomes = evaluation.outcomes.map(({ target }) => ({
      target,
      strength: strengthOf(heldOut[next++].candidate),
    }));
    return { ...evaluation, outcomes: outcomes.sort((a, b) => b.strength - a.strength) };
  });
}

/** Runs detectors side by side on labelled scenes. One that cannot be run becomes a warning. */
export async function evaluateDetectors<Scene extends EvaluatedScene>(
  scenes: Scene[],
  variants: DetectorVariant<Scene>[],
  seed: number,
  work: Work,
): Promise<DetectorEvaluation[]> {
  return work.mapSound(variants, async ({ label, settingsFor }, subwork) => {
    const all = await subwork.mapSound(scenes, async (scene, part): Promise<Run> => {
      const settings = await settingsFor(scene, part.stage(0, 0));
      const { scores, candidates } = await detectScene(scene.source, settings, {}, part.stage(0, 0.7));
      const evaluation = await part.stage(0.7, 1).run(evaluate, { scene, scores, blobs: candidates });
      return { site: scene.site, isLearned: settings.method === 'learned', candidates, evaluation };
    });
    const runs = all.filter(({ evaluation }) => evaluation.targets > 0);
    if (runs.length === 0)
      throw new InputError('Detectors are compared on scenes with marked targets, and these have none.');
    return summariseEvaluation(
      label,
      runs[0].isLearned
        ? await onHeldOutSites(runs, seed, subwork)
        : runs.map(({ evaluation }) => evaluation),
    );
  });
}
