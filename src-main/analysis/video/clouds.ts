import { createNoise2D } from 'simplex-noise';
import { seededRandom } from '#main/shared/random';
import type { Size } from '#main/shared/window';

/** Px a frame. */
const WIND = 0.12;
const SKY = { top: 70, horizon: 110, cloud: 205 };

/** Generated sky with cloud that drifts to the left. Gives a new frame for each time below `frames`. */
export function driftingClouds(
  { width, height }: Size,
  frames: number,
  seed: number,
): (time: number) => Uint8Array {
  const noise = createNoise2D(seededRandom(seed));
  const stride = width + Math.ceil(WIND * frames) + 2;
  const sheet = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    const sky = SKY.top + ((SKY.horizon - SKY.top) * y) / height;
    for (let x = 0; x < stride; x++) {
      let depth = 0;
      for (let octave = 1; octave <= 16; octave *= 2)
        depth += noise((octave * x) / 210 + 9 * octave, (octave * y) / 120) / octave;
      sheet[y * stride + x] = sky + (SKY.cloud - sky) / (1 + Math.exp(1.2 - 3 * depth));
    }
  }
  return (time) => {
    const shift = Math.floor(WIND * time);
    const share = Math.round(256 * (WIND * time - shift));
    const frame = new Uint8Array(width * height);
    for (let y = 0, pixel = 0; y < height; y++) {
      for (let at = y * stride + shift, end = at + width; at < end; at++) {
        frame[pixel++] = (sheet[at] * (256 - share) + sheet[at + 1] * share + 128) >> 8;
      }
    }
    return frame;
  };
}
