import { isRasterFile } from '#main/formats/raster-file';
import { VECTOR_FILE } from '#main/formats/vector/read-vector';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import { type Labels, readLabelMask } from './label-mask';
import { attributeOf, readFeatures } from './read-features';

/** The attributes that may hold a target's class, likeliest first. */
const CLASS_FIELDS = ['class', 'classname', 'class_name', 'label', 'category', 'name', 'type'];

/** The targets that a scene's label file marks, in the scene's pixels. */
export async function readLabels(
  { labelsPath, palettePath, name }: Pick<FoundScene, 'labelsPath' | 'palettePath' | 'name'>,
  info: RasterInfo,
): Promise<Labels> {
  if (labelsPath === null) return { targets: [], colours: {}, warnings: [] };
  if (isRasterFile(labelsPath)) return readLabelMask(labelsPath, palettePath, info);
  if (!VECTOR_FILE.test(labelsPath)) {
    throw new InputError(
      `${labelsPath}: not a kind of labels that Bandsight reads. Expected GeoJSON, COCO, a Shapefile, a GeoPackage or a mask.`,
    );
  }
  const { features, warnings } = await readFeatures(labelsPath, info, name);
  const targets = features.map((feature) => ({
    className: attributeOf(feature, ...CLASS_FIELDS) ?? 'target',
    outline: feature.outline,
    note: attributeOf(feature, 'note'),
  }));
  return { targets, colours: {}, warnings };
}
