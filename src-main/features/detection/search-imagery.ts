import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { BandAdvice } from '#main/features/prediction/recommended-bands';
import { recommendedBands } from '#main/features/prediction/recommended-bands';
import { writeWholeFile } from '#main/formats/write-whole';
import type { CANDIDATE_FORMATS, SceneCandidates } from '#main/report/candidate-tables';
import { candidateText } from '#main/report/candidate-tables';
import type { Work } from '#main/runtime/work';
import type {
  Candidate,
  DetectorEvaluation,
  DetectorMethod,
  DetectorSettings,
} from '#main/shared/detection/detection';
import { DETECTORS, MATCH_METHODS } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { DetectOptions } from './detect-scene';
import type { DetectorVariant } from './evaluate-detectors';
import { evaluateDetectors } from './evaluate-detectors';
import { searchScenes } from './search-scenes';

export interface ImagerySearch {
  settings: DetectorSettings;
  /** A model that narrows each scene's bands. */
  advice: BandAdvice | null;
}

export interface SearchedScene {
  name: string;
  candidates: Omit<Candidate, 'outline'>[];
}

export interface CandidateExport {
  path: string;
  format: (typeof CANDIDATE_FORMATS)[number];
}

async function settingsFor(
  source: SourceDescription,
  { settings, advice }: ImagerySearch,
  work: Work,
): Promise<DetectorSettings> {
  return advice ? { ...settings, bands: await recommendedBands(source, advice, work) } : settings;
}

/** Outlines go only to the export, and wait on disk until it is written, since a whole card's can fill the memory. */
export async function searchImagery(
  scenes: FoundScene[],
  search: ImagerySearch,
  options: DetectOptions,
  exported: CandidateExport | null,
  work: Work,
): Promise<SearchedScene[]> {
  if (search.settings.method === 'learned')
    throw new InputError(
      'The learned detector learns from verdicts, so it runs in the app. Here, --evaluate learned judges it on labels.',
    );
  const waiting = exported && (await mkdtemp(join(tmpdir(), 'bandsight-')));
  try {
    const { scenes: searched } = await searchScenes(
      scenes,
      async ({ source, name }, subwork) => ({
        source,
        settings: await settingsFor(source, search, subwork),
        options,
        async keep({ info, candidates }) {
          const file = join(waiting ?? '', randomUUID());
          if (waiting) await writeFile(file, serialize({ name, info, candidates } satisfies SceneCandidates));
          return { name, file, candidates: candidates.map(({ outline: _, ...candidate }) => candidate) };
        },
      }),
      work,
    );
    if (exported)
      await writeWholeFile(
        exported.path,
        candidateText(searched, async ({ file }) => deserialize(await readFile(file)), exported.format),
      );
    return searched.map(({ name, candidates }) => ({ name, candidates }));
  } finally {
    if (waiting) await rm(waiting, { recursive: true, force: true });
  }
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
