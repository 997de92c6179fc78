import type { Feature, Position } from 'geojson';
import { readText } from '../read-text';

interface CocoImage {
  id: number;
  file_name: string;
}

interface Annotation {
  image_id: number;
  category_id: number;
  segmentation?: number[][];
  bbox?: number[];
}

export interface Coco {
  images: CocoImage[];
  categories: { id: number; name: string }[];
  annotations: Annotation[];
}

/** The image whose path agrees with the scene's name furthest back from the end. */
function imageOf(images: CocoImage[], sceneName: string): CocoImage {
  if (images.length === 1) return images[0];
  const partsOf = (name: string): string[] => name.toLowerCase().split(/[\\/]/).reverse();
  const wanted = partsOf(sceneName);
  const agreement = images.map(({ file_name }) => {
    const parts = partsOf(file_name.replace(/\.\w+$/, ''));
    if (parts[0] !== wanted[0])
      parts.splice(0, 1, ...(parts[0] === 'vis' ? [] : [parts[0].replace(/_vis$/, '')]));
    return [...wanted, null].findIndex((part, at) => part !== parts[at]);
  });
  const best = agreement.reduce((most, count) => Math.max(most, count), 0);
  if (best === 0) throw new Error(`none of its ${images.length} images is named ${sceneName}`);
  const found = images.filter((_, at) => agreement[at] === best);
  if (found.length > 1)
    throw new Error(`${found[0].file_name} and ${found[1].file_name} could both be ${sceneName}`);
  return found[0];
}

/** An object that was marked with a rectangle has a box and no polygon. */
function ringsOf({ segmentation = [], bbox }: Annotation): Position[][] {
  if (!Array.isArray(segmentation)) throw new Error('it holds run-length masks; export polygons');
  const [x, y, width, height] = bbox ?? [];
  const box = bbox ? [[x, y, x + width, y, x + width, y + height, x, y + height]] : [];
  return (segmentation.length ? segmentation : box).map((flat) =>
    Array.from({ length: flat.length / 2 }, (_, at) => flat.slice(2 * at, 2 * at + 2)),
  );
}

/** One scene's objects, in its pixels. */
export function cocoFeatures({ images, categories, annotations }: Coco, sceneName: string): Feature[] {
  const image = imageOf(images, sceneName);
  return annotations
    .filter(({ image_id }) => image_id === image.id)
    .map((object) => ({
      type: 'Feature',
      properties: {
        class: categories.find(({ id }) => id === object.category_id)?.name ?? object.category_id,
      },
      geometry: { type: 'MultiPolygon', coordinates: ringsOf(object).map((ring) => [ring]) },
    }));
}

/** Only COCO says which of several pictures each outline belongs to. */
export async function marksSeveralScenes(path: string): Promise<boolean> {
  if (!/\.json$/i.test(path)) return false;
  const text = await readText(path);
  try {
    return JSON.parse(text).images.length > 1;
  } catch {
    return false;
  }
}
