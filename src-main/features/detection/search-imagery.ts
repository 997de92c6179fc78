import type { BandAdvice } from '#main/features/prediction/recommended-bands';
import { recommendedBands } from '#main/features/prediction/recommended-bands';
import type { Work } from '#main/runtime/work';
import type { DetectorEvaluation, DetectorMethod, DetectorSettings } from '#main/shared/detection/detection';
import { DETECTORS, MATCH_METHODS } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { DetectOptions } from './detect-scene';
import type { DetectorVariant } from './evaluate-detectors';
import { evaluateDetectors } from './evaluate-detectors';
import type { OutlineSpool } from './outline-spool';
import { type ObjectSearch, searchForObjects } from './search-objects';

export interface ImagerySearch {
  settings: DetectorSettings;
  /** A model that narrows each scene's bands. */
  advice: BandAdvice | null;
}

async function settingsFor(
  source: SourceDescription,
  { settings, advice }: ImagerySearch,
  work: Work,
): Promise<DetectorSettings> {
  return advice ? { ...settings, bands: await recommendedBands(source, advice, work) } : settings;
}

/** Searches a command's scenes. Their outlines are kept only with a spool. */
export function searchImagery(
  scenes: FoundScene[],
  search: ImagerySearch,
  options: DetectOptions,
  spool: OutlineSpool | undefined,
  work: Work,
): Promise<ObjectSearch<FoundScene>> {
  if (search.settings.method === 'learned')
    throw new InputError(
      'The learned detector learns from verdicts, so it runs in the app. Here, --evaluate learned judges it on labels.',
    );
  return searchForObjects(
    scenes,
    async ({ source }, subwork) => ({
      source,
      settings: await settingsFor(source, search, subwork),
      options,
    }),
    { spool },
    work,
  );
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
