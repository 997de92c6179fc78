import { PlaceNeeded } from '#main/raster/layer-in-pixels';
import { LayerNeeded } from '#main/raster/outline-choice';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { FoundScene } from '#main/shared/scene';
import { openMarked } from '../marked-input';
import { reading } from '../source-needs';

/** Opens a scene for import, and reads from every band, so that a damaged file is found now and not later. */
export default defineTask(
  'scenes/check',
  async (scene: FoundScene) => {
    const { source, ...labels } = await openMarked(scene).catch(async (error) => {
      const awaitsPlace = error instanceof PlaceNeeded && scene.clues.position !== null;
      if (!awaitsPlace && !(error instanceof LayerNeeded)) throw error;
      // Once the scene is there, it is placed, or the analyst chooses the layer.
      return {
        ...(await openMarked({ ...scene, labelsPath: null })),
        warnings: awaitsPlace ? [] : [error.message],
        isUnread: true,
        awaitsPlace,
      };
    });
    const { width, height, bands } = source.info;
    await source.read({ x: width - 1, y: height - 1, width: 1, height: 1 }, 0, [...bands.keys()]);
    return { info: source.info, labels };
  },
  { lane: 'quick', memory: ({ source }) => reading(source, 20 * MB) },
);
