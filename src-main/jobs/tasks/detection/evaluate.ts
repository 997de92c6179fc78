import type { Blob } from '#main/analysis/detection/candidates';
import { evaluateScene } from '#main/analysis/detection/evaluation';
import type { SourceDescription } from '#main/model/raster';
import { type MarkedInput, openMarked } from '../../marked-input';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'detection/evaluate',
  async ({ scene, scores, blobs }: { scene: MarkedInput; scores: SourceDescription; blobs: Blob[] }) =>
    evaluateScene(await openSource(scores), (await openMarked(scene)).targets, blobs),
);
