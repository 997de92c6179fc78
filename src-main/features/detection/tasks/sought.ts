import { spectrumOfTargets } from '#main/analysis/detection/sought-spectrum';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';

/** The mean spectrum of a scene's targets of one class; null where it has none. */
export default defineTask(
  'detection/sought',
  async ({ scene, className }: { scene: MarkedInput; className: string }) => {
    const { source, targets } = await openMarked(scene);
    const outlines = targets
      .filter((target) => target.className.toLowerCase() === className.toLowerCase())
      .map(({ outline }) => outline);
    return outlines.length ? spectrumOfTargets(withIndices(source), outlines) : null;
  },
  { lane: 'quick', memory: ({ scene }) => reading(scene.source, 40 * MB) },
);
