import { changeKernels } from '#main/kernels/change';
import { type Band, bandsWhere, isThermal } from '#main/shared/band';
import { type Dates, mapDates } from '#main/shared/change/change';
import { median } from '#main/shared/median';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';
import { type Light, matched } from './light';

/** What a shadow that has moved looks like between two dates. */
export interface Shade {
  /** The channels of reflected light, and how a shadow darkens each, as a unit vector. */
  channels: number[];
  tint: number[];
  /** The share that is taken off a difference of that tint. */
  discount: number;
}

const LEAST_CHANNELS = 3;
/** A sampled pixel is in shade on one date if its contrast is this in the mean channel, and this near to grey. */
const SHADED = { contrast: 0.15, cosine: 0.94 };
/** Where this share of the ground is so, shadows have moved. Where none is, a dark patch is more likely a thing. */
const MOVED = 0.01;
const DISCOUNT = { still: 0.3, moved: 0.92 };
/** Lit ground is sought this far from a shadow's pixel, px, and further within a wide shadow. */
const REACH = 10;

const unit = (vector: number[]): number[] => vector.map((value) => value / Math.hypot(...vector));

/** From pixels that both dates show. Null where there are too few channels to tell shade by its colour. */
export function fitShade(sample: Dates<Plane[]>, light: Light, bands: Band[]): Shade | null {
  const channels = bandsWhere(bands, (band) => !isThermal(band));
  if (channels.length < LEAST_CHANNELS) return null;
  const { before, after } = mapDates(sample, (planes, date) => matched(planes, light.scales[date]));
  const tints: number[][] = [];
  for (const at of before[0].keys()) {
    const contrasts = channels.map(
      (own) => (before[own][at] - after[own][at]) / (before[own][at] + after[own][at]),
    );
    const mean = contrasts.reduce((sum, contrast) => sum + contrast) / channels.length;
    if (!(Math.abs(mean) > SHADED.contrast)) continue;
    const cosine = (Math.abs(mean) * Math.sqrt(channels.length)) / Math.hypot(...contrasts);
    if (cosine > SHADED.cosine) tints.push(contrasts.map((contrast) => contrast / mean));
  }
  const moved = Math.min(1, tints.length / before[0].length / MOVED);
  const tint = channels.map((_, at) => 1 + moved * ((median(tints.map((one) => one[at])) || 1) - 1));
  return {
    channels,
    tint: unit(tint),
    discount: DISCOUNT.still + moved ** 2 * (DISCOUNT.moved - DISCOUNT.still),
  };
}

/** Lowers the distances between two dates' matched values where they look like the same ground in sun and in shade. */
export function discountShade(
  distances: Plane,
  dates: Dates<Plane[]>,
  shade: Shade,
  { width, height }: Size,
): void {
  const { before, after } = mapDates(dates, (planes) => shade.channels.map((channel) => planes[channel]));
  const tint = Float32Array.from(shade.tint);
  changeKernels.discountShade(before, after, width, height, tint, REACH, shade.discount, distances);
}
