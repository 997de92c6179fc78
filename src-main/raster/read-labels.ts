import { isRasterFile } from '#main/formats/raster-file';
import { VECTOR_FILE } from '#main/formats/vector/read-vector';
import type { SceneNames } from '#main/formats/vector/scene-names';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import { type Labels, readLabelMask } from './label-mask';
import { attributeOf, classFieldOf, textFieldsOf } from './outline-choice';
import { readFeatures } from './read-features';

/** The targets that a scene's label file marks, in the scene's pixels. */
export async function readLabels(
  scene: Pick<FoundScene, 'labelsPath' | 'palettePath' | 'labelChoice'> & SceneNames,
  info: RasterInfo,
): Promise<Labels> {
  const { labelsPath, palettePath, labelChoice, name, path } = scene;
  if (labelsPath === null) return { targets: [], colours: {}, warnings: [] };
  if (isRasterFile(labelsPath)) return readLabelMask(labelsPath, palettePath, info);
  if (!VECTOR_FILE.test(labelsPath)) {
    throw new InputError(
      `${labelsPath}: not a kind of labels that Bandsight reads. Expected GeoJSON, COCO, KML, a Shapefile, a GeoPackage or a mask.`,
    );
  }
  const { features, warnings } = await readFeatures(labelsPath, info, { name, path }, labelChoice);
  const field = labelChoice?.field ?? classFieldOf(features, true);
  const targets = features.map((feature) => ({
    className: (field && attributeOf(feature, field)) ?? 'target',
    outline: feature.outline,
    note: attributeOf(feature, 'note'),
  }));
  const texts = field ? [] : textFieldsOf(features);
  if (texts.length > 0)
    warnings.push(
      `${labelsPath}: every class is "target", since any of ${texts.join(', ')} may hold it. Choose with --field.`,
    );
  return { targets, colours: {}, warnings };
}
