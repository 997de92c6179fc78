import type { FoundScene } from '#main/model/scene';
import { openMarked } from '../../marked-input';
import { defineTask } from '../../task';

/** Opens a scene for import, and reads from every band, so that a damaged file is found now and not later. */
export default defineTask('imagery/check', async (scene: FoundScene) => {
  const { source, ...labels } = await openMarked(scene);
  const { width, height, bands } = source.info;
  await source.read({ x: width - 1, y: height - 1, width: 1, height: 1 }, 0, [...bands.keys()]);
  return { info: source.info, labels };
});
