import { byStrength, peakSearchOf } from '#main/analysis/detection/candidates';
import { isCubeSearch } from '#main/analysis/detection/fit-detector';
import type { GroundSample } from '#main/analysis/detection/fit-ground';
import { mergeTallies } from '#main/analysis/detection/peak-tally';
import {
  BLOCK_SIDE,
  type CandidateLimits,
  searchParts,
  usualTop,
} from '#main/analysis/detection/search-blocks';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import { writeRaster } from '#main/scenes/write-raster';
import type { Candidate, DetectorSettings } from '#main/shared/detection/detection';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { areaOf, type Window } from '#main/shared/window';
import { describeScores } from './sources/scores';
import search from './tasks/search';
import searchPart from './tasks/search-part';

export interface DetectOptions extends CandidateLimits {
  /** Where the score map is written, as a GeoTIFF on the scene's grid. */
  scoresPath?: string;
  /** Where the scores of a scene that is too large to score as it is looked at are kept, on the detector's overview. */
  cachePath?: string;
}

export interface SceneSearch {
  info: RasterInfo;
  scores: SourceDescription;
  candidates: Candidate[];
  ground: GroundSample;
  /** Where it has no data. */
  blanks: Window[];
  warnings: string[];
}

/** Scores that a search has kept at its `cachePath`. */
export function cachedScores(live: SourceDescription<'scores'>, path: string): SourceDescription {
  return { kind: 'overviews', settings: { source: live, path, level: live.settings.detector.level } };
}

/** Writes the scores where the options ask for that, and returns what was written. */
async function writeScores(
  live: SourceDescription<'scores'>,
  { scoresPath, cachePath }: DetectOptions,
  work: Work,
): Promise<SourceDescription | undefined> {
  const { level } = live.settings.detector;
  const options = { overviews: 'mean', leastBlock: BLOCK_SIDE * 2 ** level } as const;
  if (scoresPath) {
    await writeRaster(live, scoresPath, options, work);
    return describeFile(scoresPath);
  }
  if (!cachePath) return undefined;
  await writeRaster(live, cachePath, { ...options, level }, work);
  return cachedScores(live, cachePath);
}

/** Runs a detector over a whole scene, block by block. */
export async function detectScene(
  source: SourceDescription,
  settings: DetectorSettings,
  options: DetectOptions,
  work: Work,
): Promise<SceneSearch> {
  const { scoresPath, cachePath, ...limits } = options;
  const { info, detector, found } = await work.stage(0, 0.05).run(search, { source, settings, limits });
  const { level, warnings } = detector;
  const live = describeScores({ source, detector });
  const paths = { scoresPath, cachePath: found ? undefined : cachePath };
  const written = await writeScores(live, paths, work.stage(0.05, 0.8));
  const parts = found
    ? [found]
    : await work
        .stage(written ? 0.8 : 0.05, 1)
        .map(searchParts(info, peakSearchOf(detector), work.runner.concurrency), (blocks, subwork) =>
          subwork.run(searchPart, { source, detector, written, blocks, limits }),
        );
  const candidates = parts
    .flatMap((part) => part.candidates)
    .sort(byStrength)
    .slice(0, limits.top ?? usualTop(info, level));
  const blanks = parts.flatMap((part) => part.blanks);
  const pixels = blanks.reduce((left, blank) => left - areaOf(blank), areaOf(info));
  const ground: GroundSample = {
    scoredAs: isCubeSearch(detector) ? 'cube' : settings.method,
    peaks: mergeTallies(parts.flatMap(({ peaks }) => peaks)),
    megapixels: pixels / 1e6,
    hectares: info.gsd && (pixels * info.gsd ** 2) / 1e4,
  };
  return { info, scores: written ?? live, candidates, ground, blanks, warnings };
}
