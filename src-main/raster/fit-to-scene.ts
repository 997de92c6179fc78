import { IN_PIXELS, PIXEL_OUTLINE, type VectorFeature, type VectorLayer } from '#main/formats/vector/layer';
import { findSceneName, isNamedAfter, isOtherFrame, type SceneNames } from '#main/formats/vector/scene-names';
import { InputError } from '#main/shared/input-error';
import type { Size } from '#main/shared/window';

const isInPixels = ({ properties }: VectorFeature): boolean =>
  properties?.coordinates === IN_PIXELS.coordinates;

function withPixelOutline(feature: VectorFeature): VectorFeature {
  const outline = feature.properties?.[PIXEL_OUTLINE];
  if (!outline) return feature;
  const coordinates = typeof outline === 'string' ? JSON.parse(outline) : outline;
  return { ...feature, geometry: { type: 'MultiPolygon', coordinates } };
}

/**
 * The part of a layer that is for one scene. In a file that we wrote, each feature names its scene, and is in that
 * scene's pixels where it has no place. Outlines on the Earth from other scenes are taken if none is from this one.
 */
export function partFor(path: string, layer: VectorLayer, scene: SceneNames): VectorLayer {
  const sceneOf = ({ properties }: VectorFeature): string => String(properties?.scene ?? '');
  const names = [...new Set(layer.features.map(sceneOf))].filter(Boolean);
  const own = findSceneName(names, scene);
  const features = layer.features.filter(
    (feature) => own === undefined || [own, ''].includes(sceneOf(feature)),
  );
  const inPixels = layer.system === 'pixels' ? features : features.filter(isInPixels);
  if (inPixels.length === 0) return { ...layer, features };
  const isForOthers = own === undefined && names.length > 0 && scene.name !== '';
  if (!isForOthers) return { ...layer, features: inPixels.map(withPixelOutline), system: 'pixels' };
  if (inPixels.length < features.length)
    return { ...layer, features: features.filter((feature) => !isInPixels(feature)) };
  throw new InputError(
    `${path}: its outlines are in the pixels of ${names[0]}${names.length > 1 ? ' and other scenes' : ''}, and this scene is ${scene.name}.`,
  );
}

/** What outlines in the pixels of a picture are multiplied by to fit a scene. It refuses those of another picture. */
export function scaleToScene(
  path: string,
  { name, ...declared }: NonNullable<VectorLayer['drawnOn']>,
  scene: Size & SceneNames,
): { across: number; down: number; warnings: string[] } {
  const width = Number(declared.width) || scene.width;
  const height = Number(declared.height) || scene.height;
  const isSameSize = width === scene.width && height === scene.height;
  const isNamed = name === '' || scene.name === '' || isNamedAfter(name, scene);
  const drawn = `${path}: its outlines were drawn on ${name || 'a picture'} of ${width} x ${height} px`;
  const own = `${scene.name || 'the scene'} of ${scene.width} x ${scene.height} px`;
  // A copy's sides are rounded to whole pixels.
  const isSameShape =
    Math.abs(width * scene.height - height * scene.width) <=
    Math.max(scene.width, scene.height, width, height);
  if (!isSameShape || !(isNamed || isSameSize) || isOtherFrame(name, scene))
    throw new InputError(`${drawn}, and not on ${own}.`);
  const warning = isSameSize
    ? `${drawn}, which is taken to be ${scene.name}.`
    : `${drawn}, and were scaled to ${own}.`;
  return {
    across: scene.width / width,
    down: scene.height / height,
    warnings: isSameSize && isNamed ? [] : [warning],
  };
}
