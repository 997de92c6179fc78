import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { growWindow, intersect, sizeAtLevel, wholeWindow } from '#main/shared/window';

const REACH = 256;

/** The median, the 95th percentile and the top of the scores at the middle of a scene, to draw them by. */
export default defineTask(
  'detection/score-range',
  async ({ scores, level }: { scores: SourceDescription; level: number }) => {
    const source = await openSource(scores);
    const whole = wholeWindow(sizeAtLevel(source.info, level));
    const middle = growWindow({ x: whole.width >> 1, y: whole.height >> 1, width: 0, height: 0 }, REACH);
    const [plane] = await source.read(intersect(middle, whole), level, [0]);
    const sorted = plane.filter((score, at) => at % 5 === 0 && !Number.isNaN(score)).sort();
    const [low = 0, threshold = 0, high = 1] = [0.5, 0.95, 0.9995].map(
      (share) => sorted[Math.floor(share * sorted.length)],
    );
    return { low, threshold, high: high > low ? high : low + 1 };
  },
  { lane: 'quick', memory: ({ scores }) => reading(scores, 10 * MB, (2 * REACH) ** 2) },
);
