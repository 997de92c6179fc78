import { segmentKernels } from '#main/kernels/segments';
import type { Features } from '#main/learning/features';
import { newPlanes } from '#main/learning/gaussian';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';

const ROUNDS = 2;
/** In standard deviations of the scene. High enough that texture does not break a segment into its light and dark. */
const COMPACTNESS = 4;

/** How far a segment's features depend on other pixels, in cells: each round looks two further. */
export const SEGMENT_REACH: number = 2 * ROUNDS + 1;

export interface Segments {
  /** Each pixel's segment; NaN where it is invalid. */
  labels: Plane;
  /** For each segment, the mean of each plane and then its standard deviation. */
  features: Features;
}

/** Segments standardised planes, whose corner lies on the scene's grid of cells of this side. */
export function segment(planes: Plane[], { width, height }: Size, side: number): Segments {
  const labels = new Float32Array(width * height);
  segmentKernels.segment(
    planes,
    width,
    height,
    side,
    COMPACTNESS * Math.sqrt(planes.length / 5),
    ROUNDS,
    labels,
  );
  const features = newPlanes(2 * planes.length, Math.ceil(width / side) * Math.ceil(height / side));
  segmentKernels.describeSegments(planes, width, height, side, labels, features);
  return { labels, features };
}
