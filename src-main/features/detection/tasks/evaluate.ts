import type { Blob } from '#main/analysis/detection/candidates';
import { evaluateScene } from '#main/analysis/detection/evaluation';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';

export default defineTask(
  'detection/evaluate',
  async ({ scene, scores, blobs }: { scene: MarkedInput; scores: SourceDescription; blobs: Blob[] }) =>
    evaluateScene(await openSource(scores), (await openMarked(scene)).targets, blobs),
  { lane: 'long', memory: ({ scores }) => reading(scores, 60 * MB) },
);
