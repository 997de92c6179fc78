import { blocksOf, type Size, type Window, wholeWindow } from '#main/shared/window';

/** As for TVI, a scene up to this size is one capture, px a side. */
const LARGEST_CAPTURE = 1024;
const CAPTURE_SIDE = 512;
const MAX_CELLS = 1024;

/** How scenes are cut for training. Without a `side`, captures stay whole and larger scenes give 512 px windows. */
export interface WindowPlan {
  side: number | null;
  stride: number;
}

/** Few scenes are too few samples, so they are cut up. */
export function planWindows(sceneCount: number): WindowPlan {
  if (sceneCount >= 150) return { side: null, stride: 256 };
  return { side: 256, stride: sceneCount > 40 ? 128 : 64 };
}

function windowSize(scene: Size, side: number | null): Size {
  const length =
    side ?? (Math.max(scene.width, scene.height) <= LARGEST_CAPTURE ? LARGEST_CAPTURE : CAPTURE_SIDE);
  return { width: Math.min(length, scene.width), height: Math.min(length, scene.height) };
}

/** The windows of the plan's grid that meet `bounds`. The last of a row or column is flush with the scene's edge. */
export function windowsMeeting(bounds: Window, scene: Size, { side, stride }: WindowPlan): Window[] {
  const size = windowSize(scene, side);
  const starts = (axis: 'x' | 'y', extent: keyof Size): number[] => {
    const last = scene[extent] - size[extent];
    return Array.from({ length: Math.ceil(last / stride) + 1 }, (_, step) =>
      Math.min(step * stride, last),
    ).filter((start) => start < bounds[axis] + bounds[extent] && start + size[extent] > bounds[axis]);
  };
  const columns = starts('x', 'width');
  return starts('y', 'height').flatMap((y) => columns.map((x) => ({ x, y, ...size })));
}

/** Cells that tile a scene, each with the window at its middle that stands for it. They grow in a very large scene. */
export function cellsOf(scene: Size, side: number | null): { cell: Window; window: Window }[] {
  const size = windowSize(scene, side);
  const growth = Math.max(
    1,
    Math.sqrt(((scene.width / size.width) * (scene.height / size.height)) / MAX_CELLS),
  );
  const pitch = (extent: keyof Size): number =>
    Math.ceil(scene[extent] / Math.max(1, Math.round(scene[extent] / (size[extent] * growth))));
  return blocksOf(wholeWindow(scene), { width: pitch('width'), height: pitch('height') }).map((cell) => {
    const start = (axis: 'x' | 'y', extent: keyof Size): number =>
      Math.max(
        0,
        Math.min(scene[extent] - size[extent], Math.round(cell[axis] + (cell[extent] - size[extent]) / 2)),
      );
    return { cell, window: { x: start('x', 'width'), y: start('y', 'height'), ...size } };
  });
}

/** At most `limit` of the items, evenly spaced. */
export function thinned<Item>(items: Item[], limit: number): Item[] {
  if (items.length <= limit) return items;
  return Array.from({ length: limit }, (_, index) => items[Math.floor((index * items.length) / limit)]);
}
