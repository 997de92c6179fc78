import { collectSpectra } from '#main/analysis/sensor-design/scene-library';
import { type MarkedInput, openMarked } from '../../marked-input';
import { defineTask } from '../../task';

export default defineTask(
  'sensor/collect',
  async ({ scene, withRings }: { scene: MarkedInput; withRings: boolean }, progress) => {
    const { source, targets } = await openMarked(scene);
    return collectSpectra(source, targets, withRings, progress);
  },
);
