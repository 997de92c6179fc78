import { type Georeference, lonLatAt, metresFrom } from '../georeference';
import { applyHomography, type Homography, IDENTITY, invertHomography } from '../imagery/alignment';
import type { Point } from '../target';
import type { Size } from '../window';
import { type Lens, opticsOf } from './lens';
import { type Rotation, rotate, rotateBack, type Vector } from './rotation';

/** Heights at the nodes of a grid, row by row from the south-west, m. Beyond the grid its edge's heights hold. */
export interface Ground {
  west: number;
  south: number;
  cell: number;
  columns: number;
  heights: number[];
}

/** A camera's place, in metres from its flight's origin, and the rotation from its axes to the world's. */
export interface Pose {
  position: Vector;
  rotation: Rotation;
}

/** Where a raw capture's pixels lie on the Earth. */
export interface Placement extends Pose {
  by: 'matching' | 'tags';
  /** The radius that holds the truth nine times in ten. */
  errorM: number;
  /** The longitude and latitude from which its flight's metres count. */
  origin: Point;
  /** The position of the band whose file `lens` describes, as that file stores its pixels. */
  band: number;
  lens: Lens;
  /** The part that this capture sees. Neighbours share its nodes, and so agree on every place. */
  ground: Ground;
  /** Nothing told how high the camera was, so lengths on the ground are not known. */
  isHeightGuessed?: true;
}

/** A capture that has no place, with the cause as a clause, such as "it has no GPS position". */
export interface Unplaced {
  by: null;
  cause: string;
}

/** A placement for a scene's prepared pixels. */
export interface PreparedPlacement extends Placement {
  /** From those to the pixels that its band's file stores, where they differ. (0, 0) is a corner. */
  toStored?: Homography;
}

export function flatGround(height: number): Ground {
  return { west: 0, south: 0, cell: 1, columns: 1, heights: [height] };
}

export function heightAt(
  { west, south, cell, columns, heights }: Ground,
  east: number,
  north: number,
): number {
  const x = Math.max(0, Math.min(columns - 1, (east - west) / cell));
  const y = Math.max(0, Math.min(heights.length / columns - 1, (north - south) / cell));
  const across = x - Math.floor(x);
  const up = y - Math.floor(y);
  const at = Math.floor(y) * columns + Math.floor(x);
  const right = across > 0 ? 1 : 0;
  const above = up > 0 ? columns : 0;
  const lower = heights[at] + across * (heights[at + right] - heights[at]);
  const upper = heights[at + above] + across * (heights[at + above + right] - heights[at + above]);
  return lower + up * (upper - lower);
}

/** Between a capture's pixels and metres east and north of its flight's origin. */
export interface Sight {
  toGround(pixel: Point): Point;
  toPixel(place: Point): Point;
}

/** A ray that falls less steeply than this, or a place as far to the camera's side, is taken to be at this slope. */
const LEAST_SLOPE = 0.02;
/** Enough to find the ground to a billionth of its relief. */
const HALVINGS = 30;

export function sightOf(
  placement: Pick<PreparedPlacement, keyof Pose | 'lens' | 'ground' | 'toStored'>,
): Sight {
  const { position, rotation, ground, toStored = IDENTITY } = placement;
  const optics = opticsOf(placement.lens);
  const toPrepared = invertHomography(toStored);
  const lowest = Math.min(...ground.heights);
  const highest = Math.max(...ground.heights);
  return {
    toGround(pixel) {
      const [east, north, up] = rotate(rotation, [...optics.toRay(applyHomography(toStored, pixel)), 1]);
      const fall = Math.max(-up, LEAST_SLOPE);
      const at = (height: number): Point => {
        const length = (position[2] - height) / fall;
        return [position[0] + length * east, position[1] + length * north];
      };
      let below = lowest;
      let above = highest;
      for (let step = 0; step < HALVINGS && below < above; step++) {
        const middle = (below + above) / 2;
        if (heightAt(ground, ...at(middle)) > middle) below = middle;
        else above = middle;
      }
      return at(below);
    },
    toPixel([east, north]) {
      const drop = heightAt(ground, east, north) - position[2];
      const [right, down, ahead] = rotateBack(rotation, [east - position[0], north - position[1], drop]);
      const depth = Math.max(ahead, LEAST_SLOPE * (Math.abs(right) + Math.abs(down)));
      return applyHomography(toPrepared, optics.toPixel([right / depth, down / depth]));
    },
  };
}

export function georeferenceOfCapture(placement: PreparedPlacement): Georeference {
  const { origin, errorM } = placement;
  const sight = sightOf(placement);
  return {
    errorM,
    toLonLat: (pixel) => lonLatAt(origin, sight.toGround(pixel)),
    // To a thousandth of a pixel, so that an outline which is exported and read again has the same corners.
    fromLonLat: (lonLat) =>
      sight.toPixel(metresFrom(origin, lonLat)).map((at) => Math.round(1000 * at) / 1000) as Point,
  };
}

/** How far the camera was above the ground beneath it, m. */
export function heightOf({ position, ground }: Pick<Placement, 'position' | 'ground'>): number {
  return position[2] - heightAt(ground, position[0], position[1]);
}

/** The side of the central prepared pixel on level ground, m. */
export function gsdOf({
  lens,
  rotation,
  ground,
  position,
  toStored: h = IDENTITY,
}: PreparedPlacement): number {
  const drop =
    position[2] - heightAt(ground, ...sightOf({ lens, rotation, ground, position }).toGround(lens.centre));
  const storedPixels = Math.sqrt(Math.abs(h[0] * h[4] - h[1] * h[3]));
  const gsd = (storedPixels * drop) / (lens.focalPx * (1 + lens.correction[0])) / (-rotation[8]) ** 1.5;
  return Number(gsd.toPrecision(3));
}

/** Points round a picture's edge, clockwise from its top left corner. A lens bends the edge, so corners are too few. */
export function borderOf({ width, height }: Size, perSide: number = 4): Point[] {
  const shares = Array.from({ length: perSide }, (_, at) => at / perSide);
  return [
    ...shares.map((share): Point => [share * width, 0]),
    ...shares.map((share): Point => [width, share * height]),
    ...shares.map((share): Point => [(1 - share) * width, height]),
    ...shares.map((share): Point => [0, (1 - share) * height]),
  ];
}
