import { byStrength } from '#main/analysis/detection/candidates';
import { isCubeSearch } from '#main/analysis/detection/fit-detector';
import type { GroundSample } from '#main/analysis/detection/fit-ground';
import { mergeTallies } from '#main/analysis/detection/peak-tally';
import { type CandidateLimits, searchParts, usualTop } from '#main/analysis/detection/search-blocks';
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
  /** Writes the score map, and returns the written file. */
  keepScores?(scores: SourceDescription, work: Work): Promise<SourceDescription>;
  /** Leaves scores unwritten that can be computed as they are looked at. */
  unlessLive?: boolean;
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

/** A `keepScores` that writes a GeoTIFF. */
export function writeScores(path: string): DetectOptions['keepScores'] {
  return async (scores, work) => {
    await writeRaster(scores, path, { overviews: 'mean' }, work);
    return describeFile(path);
  };
}

/** Runs a detector over a whole scene, block by block. */
export async function detectScene(
  source: SourceDescription,
  settings: DetectorSettings,
  options: DetectOptions,
  work: Work,
): Promise<SceneSearch> {
  const { keepScores, unlessLive, ...limits } = options;
  const { info, detector, found } = await work.stage(0, 0.05).run(search, { source, settings, limits });
  const { level, warnings } = detector;
  const live = describeScores({ source, detector });
  const written = unlessLive && found ? undefined : await keepScores?.(live, work.stage(0.05, 0.8));
  const parts = found
    ? [found]
    : await work
        .stage(written ? 0.8 : 0.05, 1)
        .map(searchParts(info, level, work.runner.concurrency), (blocks, subwork) =>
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
