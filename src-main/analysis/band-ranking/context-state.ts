import { contextKernels } from '#main/kernels/context';
import type { Plane } from '#main/model/raster';
import type { Size } from '#main/model/window';
import { haralickFeatures, LEVELS } from './haralick';

const PATTERNS = 18;
const DIRECTIONS = [[1, 0], [1, 1], [0, 1], [-1, 1]];
const matrix = new Int32Array(LEVELS * LEVELS);

/**
 * The 46 values of Hupel and Stütz (2023), Table 3, from whole grey levels: 18 shares of local binary patterns, then
 * the mean and the range of 14 Haralick features over four directions. Null where too few pixels are valid.
 */
export function contextState(grey: Plane, { width, height }: Size): number[] | null {
  const patterns = new Uint32Array(PATTERNS);
  contextKernels.countPatterns(grey, width, height, patterns);
  const total = patterns.reduce((sum, count) => sum + count);
  if (total === 0) return null;
  const directions = DIRECTIONS.flatMap(([dx, dy]) => {
    contextKernels.countPairs(grey, width, height, dx, dy, matrix);
    const features = haralickFeatures(matrix);
    return features ? [features] : [];
  });
  const byFeature = directions[0].map((_, feature) => directions.map((features) => features[feature]));
  return [
    ...Array.from(patterns, (count) => count / total),
    ...byFeature.map((values) => values.reduce((sum, value) => sum + value) / values.length),
    ...byFeature.map((values) => Math.max(...values) - Math.min(...values)),
  ];
}
