import { createNoise2D } from 'simplex-noise';
import { applyHomography } from '#main/shared/imagery/alignment';
import { seededRandom } from '#main/shared/random';
import { syntheticSource } from './rasters';

const noise = createNoise2D(seededRandom(1));
export const ground = (x, y) =>
  100 + 40 * Math.tanh(4 * noise(x / 45, y / 45)) + 15 * noise(x / 11, y / 11 + 9);
export const WARPS = {
  translation: [1, 0, 7.3, 0, 1, -4.6, 0, 0, 1],
  affine: [1.01, 0.012, -6.2, -0.011, 0.995, 5.4, 0, 0, 1],
  homography: [1.008, 0.01, 4.7, -0.009, 1.004, -8.1, 1.5e-5, -2e-5, 1],
};

/** Near-infrared shows the ground at `warp` of each of its pixels, and with the contrast turned round. */
export const shifted = (warp) =>
  syntheticSource(400, 320, { green: ground, nir: (x, y) => 255 - ground(...applyHomography(warp, [x, y])) });
