import { labelledFrame } from '#main/analysis/imagery/choose-frame';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { Homography } from '#main/shared/imagery/alignment';
import { userMessage } from '#main/shared/input-error';
import type { FoundScene } from '#main/shared/scene';
import { openMarked } from '../marked-input';
import { reading } from '../source-needs';

interface Request {
  scene: FoundScene;
  warps: Homography[];
  /** The bands whose warps are known, and the one to keep still unless the labels say otherwise. */
  bands: number[];
  usual: number;
}

export default defineTask(
  'scenes/choose-frame',
  async ({ scene, warps, bands, usual }: Request) => {
    // Bad labels are reported by whatever needs them.
    const marked = await openMarked(scene).catch((error: unknown) => {
      if (userMessage(error) === null) throw error;
    });
    const outlines = marked?.targets.map(({ outline }) => outline) ?? [];
    return marked ? labelledFrame(marked.source, warps, bands, usual, outlines) : usual;
  },
  { lane: 'quick', memory: ({ scene }) => reading(scene.source, 40 * MB) },
);
