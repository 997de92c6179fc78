import { reducePlane } from '#main/formats/planes';
import { keypointKernels } from '#main/kernels/keypoints';
import { histogramOf } from '#main/raster/histogram';
import { smooth } from '#main/raster/smoothing';
import { groupBy } from '#main/shared/group-by';
import type { Plane } from '#main/shared/raster';
import { type Size, sizeAtLevel } from '#main/shared/window';

/** One band of a picture, whole. */
export interface SizedPlane extends Size {
  plane: Plane;
}

/** Spots of a picture that can be known again in another. Any first few are strong, and spread over it. */
export interface Keypoints extends Size {
  /** x and y of each, px, with (0, 0) at the corner of the first pixel. */
  points: Float32Array;
  /** `DESCRIPTOR_BYTES` for each. */
  descriptors: Uint8Array;
}

export const DESCRIPTOR_BYTES = 128;

const USUAL_COUNT = 1500;
/** Blurs between one halving of the picture and the next. */
const LAYERS = 3;
/** σ of the first layer, px. Lowe's 1.6 needs the picture doubled to find as many, at four times the cost. */
const FIRST_SIGMA = 1.1;
/** σ of the blur that a picture is taken to have already, px. */
const OWN_SIGMA = 0.5;
/** A weaker blob than this share of the picture's range is noise. */
const LEAST_CONTRAST = 0.002;
const SMALLEST_SIDE = 48;
/** Keypoints are shared out among this many cells each way, so that dull ground gets some too. */
const CELLS = 8;

interface Blob {
  /** In the pixels of its octave, whose centres are whole numbers. */
  x: number;
  y: number;
  sigma: number;
  strength: number;
  octave: number;
  /** The blurred picture in which it is described. */
  layer: SizedPlane;
}

const sigmaOf = (layer: number): number => FIRST_SIGMA * 2 ** (layer / LAYERS);

/** Blobs of every size, as the extrema of differences of Gaussians (Lowe 2004). */
function findBlobs({ plane, ...full }: SizedPlane): Blob[] {
  const [low, high] = histogramOf(plane).stretch;
  const blobs: Blob[] = [];
  let first = smooth(plane, full, Math.sqrt(FIRST_SIGMA ** 2 - OWN_SIGMA ** 2));
  for (let octave = 0; Math.min(full.width, full.height) / 2 ** octave >= SMALLEST_SIDE; octave++) {
    const size = sizeAtLevel(full, octave);
    const blurred = [first];
    for (let layer = 1; layer < LAYERS + 3; layer++)
      blurred.push(
        smooth(blurred[layer - 1], size, Math.sqrt(sigmaOf(layer) ** 2 - sigmaOf(layer - 1) ** 2)),
      );
    const layers = blurred.map((values) => ({ ...size, plane: values }));
    const found = new Float32Array(first.length >> 2);
    const threshold = LEAST_CONTRAST * (high - low);
    const count = keypointKernels.findBlobs(blurred, size.width, size.height, threshold, found);
    for (let at = 0; at < 4 * count; at += 4) {
      blobs.push({
        x: found[at],
        y: found[at + 1],
        sigma: sigmaOf(found[at + 2]),
        strength: found[at + 3],
        octave,
        layer: layers[Math.round(found[at + 2])],
      });
    }
    first = reducePlane(blurred[LAYERS], size, 1);
  }
  return blobs;
}

/** The best of each cell, then the second best of each, and so on. Larger blobs are likelier to be seen again. */
function spreadOut(blobs: Blob[], count: number): Blob[] {
  const cellOf = ({ x, y, layer }: Blob): number =>
    Math.floor((CELLS * y) / layer.height) * CELLS + Math.floor((CELLS * x) / layer.width);
  const worthOf = ({ strength, octave }: Blob): number => strength * (1 + octave / 2);
  const cells = [...groupBy(blobs, cellOf).values()].map((cell) =>
    cell.sort((a, b) => worthOf(b) - worthOf(a)),
  );
  const chosen: Blob[] = [];
  for (let rank = 0; chosen.length < Math.min(count, blobs.length); rank++)
    for (const cell of cells) if (rank < cell.length) chosen.push(cell[rank]);
  return chosen.slice(0, count);
}

/** Up to `count` keypoints. The picture may be in any unit, and is best at 500 to 1,100 px a side. */
export function findKeypoints(picture: SizedPlane, count: number = USUAL_COUNT): Keypoints {
  const blobs = spreadOut(findBlobs(picture), count);
  const points = new Float32Array(2 * blobs.length);
  const descriptors = new Uint8Array(DESCRIPTOR_BYTES * blobs.length);
  for (const [at, { x, y, octave }] of blobs.entries()) {
    points[2 * at] = (x + 0.5) * 2 ** octave;
    points[2 * at + 1] = (y + 0.5) * 2 ** octave;
  }
  for (const [{ plane, width, height }, own] of groupBy([...blobs.keys()], (at) => blobs[at].layer)) {
    const places = new Float32Array(own.flatMap((at) => [blobs[at].x, blobs[at].y, blobs[at].sigma]));
    const described = new Uint8Array(DESCRIPTOR_BYTES * own.length);
    keypointKernels.describe(plane, width, height, places, described);
    for (const [index, at] of own.entries()) {
      const start = index * DESCRIPTOR_BYTES;
      descriptors.set(described.subarray(start, start + DESCRIPTOR_BYTES), at * DESCRIPTOR_BYTES);
    }
  }
  return { width: picture.width, height: picture.height, points, descriptors };
}
