import { type Band, isMeasured, isThermal } from '../band';
import type { Point } from '../target';
import type { Size } from '../window';

/**
 * What a scene's values are.
 * - `reflectance`: the share of the light that the ground returns.
 * - `radiance`: the light that reached the camera.
 * - `relative`: corrected for the camera, but with an unknown factor.
 */
export type Quantity = 'reflectance' | 'radiance' | 'relative' | 'uncalibrated';

/** Where the light that fell on the ground is taken from. */
export const LIGHTS = ['panel', 'sensor', 'both', 'none'] as const;
export type Light = (typeof LIGHTS)[number];

export const LIGHT_LABELS: Record<Light, string> = {
  panel: 'panel',
  sensor: 'light sensor',
  both: 'panel and the light sensor',
  none: 'camera’s model alone',
};

/** How much darker a lens is away from its middle. Places are a file's own pixels, with centres at whole numbers. */
export type Vignetting =
  | {
      /** 1 + k₁r + k₂r² + …, by which values are divided if it is the `falloff`, or else multiplied. */
      kind: 'falloff' | 'correction';
      centre: Point;
      terms: number[];
    }
  | {
      /** The falloff is the sum of k·xⁱ·yʲ, with x and y as shares of the width and height. */
      kind: 'surface';
      terms: [i: number, j: number, k: number][];
    };

/** Radiance is factor · (count − black) / (1 + rowFalloff · y), without the vignetting. */
export interface OpticalResponse {
  kind: 'optical';
  /** Of the band's own file. */
  size: Size;
  black: number;
  factor: number;
  rowFalloff: number;
  vignetting: Vignetting | null;
  /** Whether `factor` is known on one scale for all of the camera's bands. */
  isComparable: boolean;
  sensor: SensorReading | null;
}

/** Kelvin is b / ln(r / (own + o) + f), where the object's own counts are (count − stray) / seen. */
export interface ThermalResponse {
  kind: 'thermal';
  r: number;
  b: number;
  f: number;
  o: number;
  stray: number;
  seen: number;
}

export type Response = OpticalResponse | ThermalResponse;

/** What the light sensor on top of the aircraft read in one band. */
export interface SensorReading {
  irradiance: number;
  /** W/m²/nm; the camera's own unit, which is one for all bands; or a unit of this band alone. */
  scale: 'absolute' | 'camera' | 'band';
  /** Whether its tilt was allowed for by the sensor itself, by a model of a clear sky, or not at all. */
  levelled: 'measured' | 'modelled' | null;
}

/** A count from here up is as bright as a 10- or 12-bit sensor can tell. */
export const SATURATED = 65_408;

export interface Calibration {
  quantity: Exclude<Quantity, 'uncalibrated'>;
  /** The light that was used, and the one that the analyst chose, if any. */
  light: Light;
  chosenLight: Light | null;
  /** For each band. One with no response stays as it is stored. */
  responses: (Response | null)[];
  /** For each band, what its radiance is multiplied by. */
  gains: number[];
}

/** A panel's albedo, 0 to 1, by the name of each band. */
export type Albedos = Record<string, number>;

/** A capture of a calibration panel. It shows nothing of the ground that was flown over. */
export interface PanelShot {
  /** From its QR code or the camera's tags. */
  serial: string | null;
  /** The panel's mean radiance, by the name of each band. Null where `fault` says why it was not measured. */
  radiances: Record<string, number> | null;
  fault: string | null;
  albedos: Albedos | null;
}

/** A thermal band does not count beside others. Alone, its degrees are a measure of radiance. */
export function quantityOf(bands: Band[]): Quantity {
  const measured = bands.filter(isMeasured);
  const units = new Set(measured.filter((band) => !isThermal(band)).map(({ unit }) => unit));
  if (units.size === 0) return measured.some(({ unit }) => unit !== 'count') ? 'radiance' : 'uncalibrated';
  const shared = (['reflectance', 'radiance', 'relative'] as const).find((unit) => units.has(unit));
  return shared && units.size === 1 ? shared : 'uncalibrated';
}
