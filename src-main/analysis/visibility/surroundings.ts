import { emptyMask, fillOutline, type Mask, rasterise, ringAround } from '#main/raster/mask';
import { boundsOf, centreOf, mapOutline } from '#main/shared/outline';
import type { Outline } from '#main/shared/target';
import {
  areaOf,
  intersect,
  levelToFit,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';

/** A scene up to this size is its targets' background, px a side. */
const LARGEST_CAPTURE = 1024;
const BACKGROUND_SIDE = 512;
/** A region larger than this, px a side, is measured on an overview so that memory stays bounded. */
const LARGEST_REGION = 2048;

/** A target and the ground that it is judged against, in the pixels of `level`. */
export interface Surroundings {
  level: number;
  target: Mask;
  /** The ground next to the target, without other targets. It may reach past the scene. */
  ring: Mask;
  /** The whole capture, or a window of a larger scene. */
  background: Window;
  /** What to read: the background and the ring, within the scene. */
  window: Window;
}

function backgroundWindow(scene: Size, outline: Outline): Window {
  const bounds = boundsOf(outline);
  const [x, y] = centreOf(outline);
  const width = Math.max(BACKGROUND_SIDE, 2 * bounds.width);
  const height = Math.max(BACKGROUND_SIDE, 2 * bounds.height);
  return intersect(
    { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height },
    wholeWindow(scene),
  );
}

function enclose(a: Window, b: Window): Window {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** Finds the surroundings of each of a scene's targets. */
export class MarkedScene {
  private readonly bounds: Window[];

  constructor(
    private readonly size: Size,
    private readonly outlines: Outline[],
  ) {
    this.bounds = outlines.map(boundsOf);
  }

  /** The pixels of a window that any target covers. */
  occupied(window: Window, level: number): Mask {
    const mask = emptyMask(window);
    const scale = 2 ** level;
    const full = {
      x: window.x * scale,
      y: window.y * scale,
      width: window.width * scale,
      height: window.height * scale,
    };
    for (const [index, bounds] of this.bounds.entries()) {
      if (areaOf(intersect(bounds, full)) > 0) fillOutline(mask, this.outlineAt(index, level), 1);
    }
    return mask;
  }

  /** Null where the target lies outside the scene. */
  surroundings(index: number): Surroundings | null {
    const visible = intersect(this.bounds[index], wholeWindow(this.size));
    if (areaOf(visible) === 0) return null;
    const level = levelToFit(visible, LARGEST_REGION);
    const scene = wholeWindow(sizeAtLevel(this.size, level));
    const outline = this.outlineAt(index, level);
    const target = rasterise(outline, scene);
    const ring = ringAround(target);
    const taken = this.occupied(ring.window, level).cells;
    for (let i = 0; i < taken.length; i++) ring.cells[i] &= ~taken[i];
    const isCapture = Math.max(this.size.width, this.size.height) <= LARGEST_CAPTURE;
    const background = isCapture ? scene : backgroundWindow(scene, outline);
    return { level, target, ring, background, window: intersect(enclose(background, ring.window), scene) };
  }

  private outlineAt(index: number, level: number): Outline {
    const outline = this.outlines[index];
    return level === 0 ? outline : mapOutline(outline, ([x, y]) => [x / 2 ** level, y / 2 ** level]);
  }
}
