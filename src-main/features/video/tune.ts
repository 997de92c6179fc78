import { type GeneticSearch, geneticSearch } from '#main/analysis/video/genetic';
import { readBoxes } from '#main/formats/video/read-boxes';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import { seededRandom } from '#main/shared/random';
import {
  type Algorithm,
  PARAMETERS,
  type ParameterValues,
  settingsFor,
  THRESHOLD,
} from '#main/shared/video/subtractors';
import type { Clip, ObjectScore, TruthBox } from '#main/shared/video/video';
import type { Generation, StoppingRule, TrialPlan, Tuning, Weighting } from '#main/shared/video/video-study';
import { PAPER_TRIAL } from '#main/shared/video/video-study';
import type { TuneSettings } from './settings';
import scoreOnBoxes from './tasks/score-boxes';
import scoreOnTrial from './tasks/score-trial';

export interface TuneRequest {
  algorithm: Algorithm;
  stop: StoppingRule;
  onGeneration?(generations: Generation[]): void;
}

/** The search tells the progress, so its tasks do not. */
function quiet(work: Work): Work {
  return work.observedBy({ progress() {} });
}

function searchBasics(
  { stop, onGeneration }: TuneRequest,
  seed: number,
  work: Work,
): Pick<GeneticSearch, 'stop' | 'random' | 'onGeneration'> {
  return {
    stop,
    random: seededRandom(seed, 3),
    onGeneration(generations, share) {
      work.signal.throwIfAborted();
      work.observer.progress(share);
      work.observer.message(
        `Generation ${generations.length}: ${generations[generations.length - 1].best.toFixed(4)}`,
      );
      onGeneration?.(generations);
    },
  };
}

/** Tunes for the paper's pixel fitness on a synthetic aircraft. The score is that of the whole trial. */
export async function tuneOnTrial(
  request: TuneRequest,
  plan: TrialPlan,
  weighting: Weighting,
  work: Work,
): Promise<Tuning> {
  const { algorithm: method } = request;
  const { best, ...search } = await geneticSearch({
    ...searchBasics(request, plan.seed, work),
    genes: PARAMETERS[method],
    perfect: 4,
    evaluate: (candidates, toBeat) =>
      quiet(work).map(candidates, async (parameters, subwork) => {
        const { score } = await subwork.run(scoreOnTrial, {
          plan,
          weighting,
          settings: { method, parameters },
          toBeat,
        });
        return score.fitness;
      }),
  });
  const { threshold, score } = await quiet(work).run(scoreOnTrial, {
    plan,
    weighting,
    settings: { method, parameters: best },
  });
  return { settings: { method, parameters: best, threshold }, score, ...search };
}

/** Tunes the whole detector for the F1 of objects found against false alarms, on the user's boxes. */
async function tuneOnBoxes(
  request: TuneRequest,
  clip: Clip,
  boxes: TruthBox[],
  seed: number,
  work: Work,
): Promise<Tuning> {
  const { algorithm } = request;
  const score = (values: ParameterValues, subwork: Work): Promise<ObjectScore> =>
    subwork.run(scoreOnBoxes, { clip, boxes, seed, settings: settingsFor(algorithm, values) });
  const { best, ...search } = await geneticSearch({
    ...searchBasics(request, seed, work),
    genes: { ...PARAMETERS[algorithm], threshold: THRESHOLD },
    perfect: 1,
    evaluate: (candidates) =>
      quiet(work).map(candidates, async (values, subwork) => (await score(values, subwork)).f1),
  });
  return { settings: settingsFor(algorithm, best), score: await score(best, quiet(work)), ...search };
}

/** Tunes on the user's boxes where there are any, and otherwise on a synthetic aircraft over the clip or over cloud. */
export async function tuneAlgorithm(
  clip: Clip | null,
  settings: TuneSettings & Pick<TuneRequest, 'onGeneration'>,
  work: Work,
): Promise<Tuning> {
  const { side = PAPER_TRIAL.side, frames = PAPER_TRIAL.frames, aircraft, noise, seed, boxes } = settings;
  if (!boxes)
    return tuneOnTrial(
      settings,
      { background: clip, side, frames, aircraft, noise, seed },
      settings.weighting,
      work,
    );
  if (!clip) throw new InputError('--boxes needs the clip that they were drawn on.');
  return tuneOnBoxes(settings, clip, await readBoxes(boxes), seed, work);
}
