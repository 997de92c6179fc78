import type { Geometry, Position } from 'geojson';
import { readText } from '../read-text';
import type { ColumnRun, VectorFeature, VectorLayer } from './layer';
import { findSceneName, type SceneNames } from './scene-names';

interface CocoImage {
  id: number;
  file_name: string;
  width?: number;
  height?: number;
}

/** The lengths of runs of background and object in turn, down each column. */
interface RunLengths {
  counts: number[] | string;
  size: [height: number, width: number];
}

interface Annotation {
  image_id: number;
  category_id: number;
  segmentation?: number[][] | RunLengths | null;
  bbox?: number[];
}

export interface Coco {
  images: CocoImage[];
  categories: { id: number; name: string }[];
  annotations: Annotation[];
}

/** No picture that Bandsight reads whole is larger. */
const MAX_MASK_PIXELS = 2 ** 28;
const MAX_MASK_SIDE = 2 ** 16;

/**
 * Counts as text: five bits to a character from "0" on, least first. The sixth bit says that more follow, and the
 * last of the five is the sign. From the fourth count on, each is the difference from the one two before it.
 */
function unpackCounts(text: string): number[] {
  const counts: number[] = [];
  let value = 0;
  let weight = 1;
  for (const character of text) {
    const bits = character.charCodeAt(0) - 48;
    value += (bits & 31) * weight;
    weight *= 32;
    if (bits & 32) continue;
    if (bits & 16) value -= weight;
    counts.push(counts.length > 2 ? value + counts[counts.length - 2] : value);
    value = 0;
    weight = 1;
  }
  return counts;
}

function runsOf({ counts, size: [height, width] }: RunLengths, image: CocoImage): ColumnRun[] {
  if ((image.width ?? width) !== width || (image.height ?? height) !== height)
    throw new Error(`a mask is ${width} x ${height} px, but its image is ${image.width} x ${image.height}`);
  if (width * height > MAX_MASK_PIXELS || Math.max(width, height) > MAX_MASK_SIDE)
    throw new Error('a mask is too large');
  const lengths = typeof counts === 'string' ? unpackCounts(counts) : counts;
  const isSound = [...lengths, width, height].every((length) => Number.isInteger(length) && length >= 0);
  if (!isSound || lengths.reduce((sum, length) => sum + length, 0) !== width * height)
    throw new Error('the runs of a mask do not add up to its size');
  const runs: ColumnRun[] = [];
  let start = 0;
  for (const [index, length] of lengths.entries()) {
    const end = start + length;
    while (index % 2 === 1 && start < end) {
      const top = start % height;
      const bottom = Math.min(height, top + end - start);
      runs.push({ x: (start - top) / height, top, bottom });
      start += bottom - top;
    }
    start = end;
  }
  return runs;
}

/** An object that was marked with a rectangle has a box and no polygon. */
function geometryOf(polygons: number[][], bbox: number[] | undefined): Geometry {
  const [x, y, width, height] = bbox ?? [];
  const box = bbox ? [[x, y, x + width, y, x + width, y + height, x, y + height]] : [];
  const ringOf = (flat: number[]): Position[] =>
    Array.from({ length: flat.length / 2 }, (_, at) => flat.slice(2 * at, 2 * at + 2));
  return {
    type: 'MultiPolygon',
    coordinates: (polygons.length ? polygons : box).map((flat) => [ringOf(flat)]),
  };
}

function imageOf(images: CocoImage[], scene: SceneNames): CocoImage {
  if (images.length === 1) return images[0];
  const name = findSceneName(
    images.map(({ file_name }) => file_name),
    scene,
  );
  const found = images.find(({ file_name }) => file_name === name);
  if (!found) throw new Error(`none of its ${images.length} images is named ${scene.name}`);
  return found;
}

/** One scene's objects, in the pixels of the picture that they were drawn on. */
export function cocoLayer({ images, categories, annotations }: Coco, scene: SceneNames): VectorLayer {
  const image = imageOf(images, scene);
  const features = annotations
    .filter(({ image_id }) => String(image_id) === String(image.id))
    .map(({ category_id, segmentation, bbox }): VectorFeature => {
      const isMask = segmentation && !Array.isArray(segmentation);
      return {
        type: 'Feature',
        properties: { class: categories.find(({ id }) => id === category_id)?.name ?? category_id },
        geometry: isMask ? geometryOf([], undefined) : geometryOf(segmentation ?? [], bbox),
        ...(isMask && { runs: runsOf(segmentation, image) }),
      };
    });
  const { file_name = '', width, height } = image;
  return { name: '', features, system: 'pixels', drawnOn: { name: String(file_name), width, height } };
}

/** COCO, and the GeoJSON that we write, say which of several scenes each outline belongs to. */
export async function marksSeveralScenes(path: string): Promise<boolean> {
  if (!/\.(geo)?json$/i.test(path)) return false;
  const text = await readText(path);
  try {
    const { images, features } = JSON.parse(text);
    return (
      (images?.length ?? new Set(features.map(({ properties }: VectorFeature) => properties?.scene)).size) > 1
    );
  } catch {
    return false;
  }
}
