import { collectSpectra } from '#main/analysis/sensor/scene-library';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';

export default defineTask(
  'sensor/collect',
  async ({ scene, withRings }: { scene: MarkedInput; withRings: boolean }, progress) => {
    const { source, targets } = await openMarked(scene);
    return collectSpectra(source, targets, withRings, progress);
  },
);
