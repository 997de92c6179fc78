import { peakSearchOf } from '#main/analysis/detection/candidates';
import type { FittedDetector } from '#main/analysis/detection/fit-detector';
import { scoreMap } from '#main/analysis/detection/score-map';
import { type CandidateLimits, findCandidates } from '#main/analysis/detection/search-blocks';
import { HELD_SAMPLES, HeldRows } from '#main/raster/held-rows';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { searchMemory } from '../search-memory';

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
  { lane: 'long', memory: ({ source }) => searchMemory(source, 4 * HELD_SAMPLES) },
);
