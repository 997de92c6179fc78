import { rgb } from 'd3-color';
import {
  interpolateCividis,
  interpolateInferno,
  interpolatePuOr,
  interpolateViridis,
} from 'd3-scale-chromatic';

export type Rgb = [red: number, green: number, blue: number];
export type RampName = 'grey' | 'viridis' | 'inferno' | 'cividis' | 'diverging';

/** All can be read with any common kind of colour blindness. */
export const RAMPS: Record<RampName, (position: number) => string> = {
  grey: (position) => rgb(255 * position, 255 * position, 255 * position).formatRgb(),
  viridis: interpolateViridis,
  inferno: interpolateInferno,
  cividis: interpolateCividis,
  diverging: interpolatePuOr,
};

/** Okabe and Ito's colour-blind-safe set, in an order that suits blue, green, red, EIR, NIR, LWIR. */
const CATEGORIES: string[] = [
  '#0072b2',
  '#009e73',
  '#d55e00',
  '#cc79a7',
  '#56b4e9',
  '#f0e442',
  '#e69f00',
  '#999999',
];

export function toRgb(colour: string): Rgb {
  const { r, g, b } = rgb(colour).clamp();
  return [r, g, b];
}

/** The colour of one of `count` categories. More than the set holds are spread over a ramp. */
export function categoryColour(index: number, count: number = CATEGORIES.length): string {
  if (count <= CATEGORIES.length) return CATEGORIES[index % CATEGORIES.length];
  return interpolateViridis(index / (count - 1));
}

export function rampStops(ramp: RampName, count: number = 11): string[] {
  return Array.from({ length: count }, (_, index) => RAMPS[ramp](index / (count - 1)));
}
