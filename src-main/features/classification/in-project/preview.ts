import type { Trained } from '#main/analysis/classification/train-model';
import type { Engine } from '#main/project/engine';
import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type {
  ClassifyMethod,
  LandClass,
  MapAccuracy,
  Recipe,
} from '#main/shared/classification/classification';
import { legendOf } from '#main/shared/classification/classification';
import type { RasterLayer } from '#main/shared/raster';
import { describeClasses } from '../sources/classes';
import { describeCrossClassification } from '../sources/cross-classification';
import { groundInputs, groundOf, recipeKey, savedModelPrint, trainOnce } from './class-maps';

export interface ClassPreview extends Omit<Trained, 'model' | 'heldOut'> {
  method: ClassifyMethod;
  classes: LandClass[];
  layer: RasterLayer;
  /** On the regions that were held out. Its layer shows where the map is right and wrong. */
  test: { accuracy: MapAccuracy; layer: RasterLayer } | null;
  /** Equal to a finished map's, where that was made from the same. */
  inputs: string;
}

/** Trains a recipe, and gives its map as a layer that is classified as it is drawn. */
export async function previewClasses(
  { project, layers }: Engine,
  sceneId: number,
  recipe: Recipe,
  work: Work,
): Promise<ClassPreview> {
  const scene = await soundScene(project, sceneId, work);
  const ground = groundOf(project, scene);
  const inputs = recipeKey(groundInputs(project, scene, savedModelPrint(recipe)), recipe);
  const { model, heldOut, ...found } = await trainOnce(project, inputs, ground, recipe, work);
  const mapping = { source: ground.source, finish: recipe.finish, output: 'labels' } as const;
  const tested =
    heldOut &&
    describeCrossClassification({
      source: describeClasses({ ...mapping, model: heldOut.model }),
      regions: heldOut.regions,
      classNames: heldOut.accuracy.classNames,
      columns: heldOut.columns,
    });
  return {
    ...found,
    method: model.method,
    classes: legendOf(model.classes),
    layer: await layers.publish(describeClasses({ ...mapping, model })),
    test: heldOut && tested && { accuracy: heldOut.accuracy, layer: await layers.publish(tested) },
    inputs,
  };
}
