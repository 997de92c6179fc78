import { isKnownSystem, systemName } from '#main/formats/georeferencing/systems';
import type { VectorLayer } from '#main/formats/vector/layer';
import { readVector } from '#main/formats/vector/read-vector';
import type { SceneNames } from '#main/formats/vector/scene-names';
import { InputError, messageOf } from '#main/shared/input-error';
import { boundsOf, mapOutline } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';
import type { OutlineChoice, OutlineOptions } from '#main/shared/targets/outline-file';
import { areaOf, intersect, wholeWindow } from '#main/shared/window';
import { counted } from '#main/shared/wording';
import { partFor, scaleToScene } from './fit-to-scene';
import { layerInPixels, type SceneFeature } from './layer-in-pixels';
import { countPixels, rasterise } from './mask';
import {
  attributeOf,
  defaultLayers,
  layersNamed,
  listFields,
  outlineOptions,
  type SceneLayer,
} from './outline-choice';

interface ReadLayer extends SceneLayer {
  /** With those that miss the scene. */
  featureCount: number;
  system: string;
  warnings: string[];
}

const UNNAMED: SceneNames = { name: '' };

function coversPixels(outline: Outline, info: RasterInfo): boolean {
  if (outline.length === 0 || !outline.flat(3).every(Number.isFinite)) return false;
  const seen = intersect(boundsOf(outline), wholeWindow(info));
  return areaOf(seen) > 2 ** 20 || (areaOf(seen) > 0 && countPixels(rasterise(outline, seen)) > 0);
}

function readLayer(path: string, layer: VectorLayer, info: RasterInfo, scene: SceneNames): ReadLayer {
  try {
    const { features: all, system } = layerInPixels(path, partFor(path, layer, scene), info);
    const {
      across = 1,
      down = 1,
      warnings = [],
    } = layer.drawnOn ? scaleToScene(path, layer.drawnOn, { ...info, ...scene }) : {};
    const features = all
      .map(({ outline, properties }) => ({
        outline: mapOutline(outline, ([x, y]) => [x * across, y * down]),
        properties,
      }))
      .filter(({ outline }) => coversPixels(outline, info));
    return { name: layer.name, features, featureCount: all.length, system, warnings };
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${path}: the outlines cannot be read (${messageOf(error)}).`);
  }
}

/** The features of a vector file that cover a pixel of the scene, with their attributes. */
export async function readFeatures(
  path: string,
  info: RasterInfo,
  scene: SceneNames = UNNAMED,
  { layers: names, field }: OutlineChoice = {},
): Promise<{ features: SceneFeature[]; warnings: string[] }> {
  const stored = await readVector(path, scene);
  const read = (names?.length ? layersNamed(path, stored, names) : stored).map((layer) =>
    readLayer(path, layer, info, scene),
  );
  const { layers, warnings } = names?.length ? { layers: read, warnings: [] } : defaultLayers(path, read);
  const features = layers.flatMap((layer) => layer.features);
  const count = layers.reduce((sum, { featureCount }) => sum + featureCount, 0);
  const systems = [...new Set(layers.map(({ system }) => system))].join(', ');
  const missed = `${path}: ${counted(count - features.length, 'feature')} of ${count} with no pixel in the scene. The file is in ${systems}, and the scene in ${systemName(info)}.`;
  const advice =
    info.transform && !isKnownSystem(info)
      ? ' Give the scene a system, as with a .prj beside its world file.'
      : '';
  if (count > 0 && features.length === 0) throw new InputError(missed + advice);
  if (field && features.length > 0 && !features.some((feature) => attributeOf(feature, field)))
    throw new InputError(
      `${path}: no feature has a value in the field "${field}". Its fields are: ${listFields(features)}.`,
    );
  return {
    features,
    warnings: [
      ...warnings,
      ...layers.flatMap((layer) => layer.warnings),
      ...(features.length < count ? [missed] : []),
    ],
  };
}

/** The layers and attributes that a file offers for a scene. */
export async function readOutlineOptions(
  path: string,
  info: RasterInfo,
  scene: SceneNames,
): Promise<OutlineOptions> {
  return outlineOptions((await readVector(path, scene)).map((layer) => readLayer(path, layer, info, scene)));
}
