import { createNoise2D, type NoiseFunction2D } from 'simplex-noise';
import type { Random } from '#main/shared/random';
import type { Size } from '#main/shared/window';
import { type Material, SAMPLE_BANDS, THERMAL } from './materials';

/** 0 below `from`, 1 above `to`, and a ramp between. */
export function ramp(value: number, from: number, to: number): number {
  return Math.max(0, Math.min(1, (value - from) / (to - from)));
}

/** Synthetic ground, painted material over material. */
export class Canvas implements Size {
  /** Reflectance or temperature, for each of SAMPLE_BANDS. */
  readonly planes: Float32Array[];
  /** 1 in full sun. */
  readonly light: Float32Array;
  /** In −1..1, with features about one unit wide. */
  readonly noise: NoiseFunction2D;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly random: Random,
  ) {
    this.planes = SAMPLE_BANDS.map(() => new Float32Array(width * height));
    this.light = new Float32Array(width * height).fill(1);
    this.noise = createNoise2D(random);
  }

  /** Covers a share of a pixel with a material. Where `gain` makes it brighter, it is warmer too. */
  cover(pixel: number, material: Material, share: number, gain: number): void {
    if (share <= 0) return;
    for (let band = 0; band < material.length; band++) {
      const value = band === THERMAL ? material[band] + 2.5 * (gain - 1) : material[band] * gain;
      this.planes[band][pixel] += share * (value - this.planes[band][pixel]);
    }
  }

  /** Visits the pixels within `reach` of a point, with their offsets from it. */
  around(x: number, y: number, reach: number, visit: (pixel: number, dx: number, dy: number) => void): void {
    for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(this.height, y + reach); row++) {
      for (
        let column = Math.max(0, Math.floor(x - reach));
        column < Math.min(this.width, x + reach);
        column++
      ) {
        visit(row * this.width + column, column - x, row - y);
      }
    }
  }

  /** What a sensor sees at a pixel. Shade is lit by the sky, so it is bluer, and it is cooler. */
  sensed(band: number, pixel: number): number {
    const shade = 1 - this.light[pixel];
    const value = this.planes[band][pixel];
    return band === THERMAL ? value - shade * 0.45 * (value - 12) : value * (1 - shade * (0.6 + 0.05 * band));
  }
}
