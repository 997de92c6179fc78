import { cropPlane } from '#main/formats/planes';
import { mosaicKernels } from '#main/kernels/mosaic';
import { meshNodes, nodePlanes } from '#main/raster/mesh';
import { boundsOf } from '#main/shared/outline';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import {
  alignOutward,
  areaOf,
  coarser,
  growWindow,
  intersect,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';

/** From a place in the first date's pixels to the same ground in the second's. (0, 0) is a corner. */
export type Mapping = (point: Point) => Point;

/** A mapping as plain numbers, over the part of the first date that the second may cover. */
export interface Registration {
  /** Whole cells of the mesh. */
  frame: Window;
  /** A cell's side, px. */
  step: number;
  /** x and y in the second date of each of `nodesOf`. */
  places: number[];
}

/** The corners of the cells, row by row. */
export function nodesOf({ frame, step }: Omit<Registration, 'places'>): Point[] {
  const nodes: Point[] = [];
  for (let y = 0; y <= frame.height; y += step)
    for (let x = 0; x <= frame.width; x += step) nodes.push([frame.x + x, frame.y + y]);
  return nodes;
}

/** The mapping at the nodes of a mesh over `window`, to a thousandth of a pixel. */
export function tabulate(
  mapping: (point: Point, node: number) => Point,
  window: Window,
  step: number,
): Registration {
  const mesh = { frame: alignOutward(window, step), step };
  const places: number[] = [];
  for (const [node, point] of nodesOf(mesh).entries())
    for (const value of mapping(point, node)) places.push(Math.round(1000 * value) / 1000);
  return { ...mesh, places };
}

/** Bilinear between the nodes. Beyond the frame it carries on from the nearest cell. */
export function mappingOf({ frame, step, places }: Registration): Mapping {
  const columns = frame.width / step;
  const rows = frame.height / step;
  return ([x, y]) => {
    const across = (x - frame.x) / step;
    const down = (y - frame.y) / step;
    const column = Math.max(0, Math.min(columns - 1, Math.floor(across)));
    const row = Math.max(0, Math.min(rows - 1, Math.floor(down)));
    const u = across - column;
    const v = down - row;
    const between = (top: number): number => {
      const bottom = top + 2 * (columns + 1);
      const upper = places[top] + u * (places[top + 2] - places[top]);
      const lower = places[bottom] + u * (places[bottom + 2] - places[bottom]);
      return upper + v * (lower - upper);
    };
    const first = 2 * (row * (columns + 1) + column);
    return [between(first), between(first + 1)];
  };
}

/** How many of the second date's pixels one of the first's spans, at a place. */
export function zoomAt(mapping: Mapping, [x, y]: Point, span: number): number {
  const here = mapping([x, y]);
  const right = mapping([x + span, y]);
  const below = mapping([x, y + span]);
  const area = (right[0] - here[0]) * (below[1] - here[1]) - (right[1] - here[1]) * (below[0] - here[0]);
  return Math.sqrt(Math.abs(area)) / span;
}

/** The coarsest level of the second date whose pixels are not much larger than those of a level of the first. */
export function levelLike(level: number, zoom: number): number {
  return Math.max(0, Math.floor(level + Math.log2(zoom) + 0.4)) || 0;
}

/** Between nodes this far apart, px, a mapping is taken as straight. */
const STRAIGHT = 16;

/** The second date on the grid of the first. */
export function registeredSource(
  after: RasterSource,
  registration: Registration,
  grid: Omit<RasterInfo, 'bands'>,
): RasterSource {
  const { frame, step } = registration;
  const mapping = mappingOf(registration);
  const zoom = zoomAt(mapping, [frame.x + frame.width / 2, frame.y + frame.height / 2], step);
  return {
    info: { ...grid, bands: after.info.bands },
    async read(wanted, level, bands) {
      const window = alignOutward(intersect(wanted, coarser(frame, 2 ** level)), STRAIGHT);
      const ownLevel = levelLike(level, zoom);
      const places = meshNodes(window, STRAIGHT).map(([x, y]): Point => {
        const [across, down] = mapping([x * 2 ** level, y * 2 ** level]);
        return [across / 2 ** ownLevel, down / 2 ** ownLevel];
      });
      const needed = growWindow(boundsOf([[places.filter(([x]) => Number.isFinite(x))]]), 1);
      const part = intersect(needed, wholeWindow(sizeAtLevel(after.info, ownLevel)));
      const blank = (area: number): Float32Array => new Float32Array(area).fill(Number.NaN);
      if (!(areaOf(part) > 0 && areaOf(window) > 0)) return bands.map(() => blank(areaOf(wanted)));
      const planes = bands.map(() => blank(areaOf(window)));
      const gains = new Float32Array(window.width + window.height).fill(1);
      mosaicKernels.draw(
        await after.read(part, ownLevel, bands),
        part.width,
        part.height,
        bands.map(() => gains),
        nodePlanes(places, part),
        STRAIGHT,
        0,
        window.width,
        window.height,
        new Int32Array(areaOf(window)),
        planes,
      );
      return planes.map((plane) => cropPlane(plane, window, wanted));
    },
  };
}
