import type { BandAdvice } from '#main/features/prediction/recommended-bands';
import { recommendedBands } from '#main/features/prediction/recommended-bands';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import { registered } from '#main/scenes/register-scene';
import readInfo from '#main/scenes/tasks/info';
import type {
  Candidate,
  DetectorEvaluation,
  DetectorMethod,
  DetectorSettings,
} from '#main/shared/detection/detection';
import { DETECTORS, MATCH_METHODS } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { DetectOptions, SceneSearch } from './detect-scene';
import { detectScene } from './detect-scene';
import type { DetectorVariant } from './evaluate-detectors';
import { evaluateDetectors } from './evaluate-detectors';

export interface ImagerySearch {
  settings: DetectorSettings;
  /** A model that narrows each scene's bands. */
  advice: BandAdvice | null;
}

export interface SearchedScene {
  name: string;
  info: RasterInfo;
  candidates: Candidate[];
}

async function settingsFor(
  source: SourceDescription,
  { settings, advice }: ImagerySearch,
  work: Work,
): Promise<DetectorSettings> {
  return advice ? { ...settings, bands: await recommendedBands(source, advice, work) } : settings;
}

export function searchImagery(
  scenes: FoundScene[],
  search: ImagerySearch,
  options: DetectOptions,
  work: Work,
): Promise<SearchedScene[]> {
  if (search.settings.method === 'learned')
    throw new InputError(
      'The learned detector learns from verdicts, so it runs in the app. Here, --evaluate learned judges it on labels.',
    );
  return work.mapSound(scenes, async (scene, subwork) => {
    const info = await subwork.stage(0, 0).run(readInfo, scene.source);
    const source = await registered(scene, info, subwork.stage(0, 0));
    const run = async (): Promise<SceneSearch> =>
      detectScene(source, await settingsFor(source, search, subwork), options, subwork);
    const { candidates, warnings } = await aboutScene(scene.name, run());
    subwork.warn(warnings.map((warning) => `${scene.name}: ${warning}`));
    return { name: scene.name, info, candidates };
  });
}

/** Judges detectors on the scenes' labels: those named, or else all that the settings allow. */
export function evaluateOnImagery(
  scenes: FoundScene[],
  search: ImagerySearch,
  named: DetectorMethod[] | null,
  seed: number,
  work: Work,
): Promise<DetectorEvaluation[]> {
  const { settings, advice } = search;
  const methods = named ?? ['default', 'rx', 'local-rx', ...(settings.sought ? MATCH_METHODS : [])];
  const variants = methods.map(
    (method): DetectorVariant => ({
      label: DETECTORS[method],
      settingsFor: async () => ({ ...settings, method }),
    }),
  );
  if (advice)
    variants.push({
      label: `${DETECTORS[settings.method]}, three recommended bands`,
      settingsFor: ({ source }, subwork) => settingsFor(source, search, subwork),
    });
  return evaluateDetectors(scenes, variants, seed, work);
}
