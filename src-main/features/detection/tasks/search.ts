import { peakSearchOf } from '#main/analysis/detection/candidates';
import { type FittedDetector, fitDetector, planSearch } from '#main/analysis/detection/fit-detector';
import { isLiveAtAnyZoom, scoreMap } from '#main/analysis/detection/score-map';
import {
  type CandidateLimits,
  type Found,
  findCandidates,
  searchBlocks,
} from '#main/analysis/detection/search-blocks';
import { HeldRows } from '#main/raster/held-rows';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import type { DetectorSettings } from '#main/shared/detection/detection';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { sizeAtLevel, wholeWindow } from '#main/shared/window';
import { searchMemory } from '../search-memory';

interface Request {
  source: SourceDescription;
  settings: DetectorSettings;
  limits: CandidateLimits;
}

/** Fits a detector. A scene that is small at the detector's overview is searched at once too, from the same read. */
export default defineTask(
  'detection/search',
  async (
    { source, settings, limits }: Request,
    progress,
  ): Promise<{ info: RasterInfo; detector: FittedDetector; found: Found | null }> => {
    const scene = await openSource(source);
    const { level } = planSearch(withIndices(scene).info, settings);
    const whole = wholeWindow(sizeAtLevel(scene.info, level));
    const isSmall = isLiveAtAnyZoom(scene.info, level);
    const rows = new HeldRows(scene, level);
    if (isSmall) await rows.hold(whole);
    const detector = await fitDetector(withIndices(rows), settings, (share) => progress(isSmall ? 0 : share));
    const scores = scoreMap(withIndices(rows), detector);
    const found = isSmall
      ? await findCandidates(rows, scores, peakSearchOf(detector), searchBlocks(whole), limits, progress)
      : null;
    return { info: scene.info, detector, found };
  },
  { lane: 'quick', memory: ({ source }) => searchMemory(source) },
);
