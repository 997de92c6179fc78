import type { ValueRange } from './band';
import { RAMPS, type RampName, type Rgb, toRgb } from './colour-ramps';
import type { Plane } from './raster';

/** How bands become colour. `bands` are positions in the source, and `stretches` has a range for each. */
export type RasterStyle =
  | { kind: 'composite'; bands: number[]; stretches: ValueRange[] }
  | {
      kind: 'ramp';
      bands: [number];
      stretches: [ValueRange];
      ramp: RampName;
      /** Low values fade out, so that an overlay shows the ground beneath. */
      fade?: boolean;
      /** Values below this are not drawn. */
      threshold?: number;
    }
  | {
      /** The first band indexes `colours`. A second band, stretched, sets the opacity. */
      kind: 'classes';
      bands: [number] | [number, number];
      stretches: [] | [ValueRange];
      colours: (string | null)[];
    };

const rampTables = new Map<RampName, Rgb[]>();

function rampTable(ramp: RampName): Rgb[] {
  const table = rampTables.get(ramp) ?? Array.from({ length: 256 }, (_, at) => toRgb(RAMPS[ramp](at / 255)));
  rampTables.set(ramp, table);
  return table;
}

function toBytes(plane: Plane, [low, high]: ValueRange): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(plane.length);
  const gain = 255 / (high - low);
  for (let i = 0; i < plane.length; i++) bytes[i] = (plane[i] - low) * gain;
  return bytes;
}

/** RGBA pixels from the planes of `style.bands`. Invalid pixels are transparent. */
export function paint(planes: Plane[], style: RasterStyle): Uint8ClampedArray<ArrayBuffer> {
  const [first] = planes;
  const rgba = new Uint8ClampedArray(first.length * 4);
  const put = (pixel: number, red: number, green: number, blue: number, alpha: number): void => {
    rgba[4 * pixel] = red;
    rgba[4 * pixel + 1] = green;
    rgba[4 * pixel + 2] = blue;
    rgba[4 * pixel + 3] = alpha;
  };

  if (style.kind === 'composite') {
    const [red, green, blue] = planes.map((plane, channel) => toBytes(plane, style.stretches[channel]));
    for (let i = 0; i < first.length; i++) {
      if (!Number.isNaN(first[i] + planes[1][i] + planes[2][i])) put(i, red[i], green[i], blue[i], 255);
    }
  } else if (style.kind === 'ramp') {
    const table = rampTable(style.ramp);
    const positions = toBytes(first, style.stretches[0]);
    const threshold = style.threshold ?? -Infinity;
    for (let i = 0; i < first.length; i++) {
      const colour = table[positions[i]];
      if (first[i] >= threshold) put(i, colour[0], colour[1], colour[2], style.fade ? 2 * positions[i] : 255);
    }
  } else {
    const table = style.colours.map((colour) => (colour ? toRgb(colour) : undefined));
    const opacity = style.stretches[0] && toBytes(planes[1], style.stretches[0]);
    for (let i = 0; i < first.length; i++) {
      const colour = first[i] >= 0 ? table[first[i] | 0] : undefined;
      if (colour) put(i, colour[0], colour[1], colour[2], opacity ? opacity[i] : 255);
    }
  }
  return rgba;
}
