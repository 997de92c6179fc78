import { collectSpectra } from '#main/analysis/sensor/scene-library';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'sensor/collect',
  async ({ scene, withRings }: { scene: MarkedInput; withRings: boolean }, progress) => {
    const { source, targets } = await openMarked(scene);
    return collectSpectra(source, targets, withRings, progress);
  },
  { lane: 'quick', memory: ({ scene }) => reading(scene.source, 80 * MB) },
);
