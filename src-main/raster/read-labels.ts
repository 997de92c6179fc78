import type { RasterInfo } from '#main/model/raster';
import type { FoundScene } from '#main/model/scene';
import { type Labels, readLabelMask } from './label-mask';

/** The targets that a scene's label file marks, in the scene's pixels. */
export async function readLabels({ labelsPath, palettePath }: FoundScene, info: RasterInfo): Promise<Labels> {
  if (labelsPath === null) return { targets: [], colours: {}, warnings: [] };
  return readLabelMask(labelsPath, palettePath, info);
}
