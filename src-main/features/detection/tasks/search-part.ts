import { peakSearchOf } from '#main/analysis/detection/candidates';
import type { FittedDetector } from '#main/analysis/detection/fit-detector';
import { scoreMap } from '#main/analysis/detection/score-map';
import { type CandidateLimits, findCandidates } from '#main/analysis/detection/search-blocks';
import { HeldRows } from '#main/raster/held-rows';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';

interface Request {
  source: SourceDescription;
  detector: FittedDetector;
  /** Scores that have been written already. */
  written: SourceDescription | undefined;
  blocks: Window[];
  limits: CandidateLimits;
}

export default defineTask(
  'detection/search-part',
  async ({ source, detector, written, blocks, limits }: Request, progress) => {
    const rows = new HeldRows(await openSource(source), detector.level);
    const scores = written ? await openSource(written) : scoreMap(withIndices(rows), detector);
    return findCandidates(rows, scores, peakSearchOf(detector), blocks, limits, progress);
  },
  { lane: 'long', memory: ({ source }) => reading(source, 320 * MB) },
);
