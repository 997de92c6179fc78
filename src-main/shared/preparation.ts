import type { Homography, Motion } from './imagery/alignment';
import type { BandDetails } from './imagery/sensor-presets';
import type { GeoTransform } from './raster';

export interface Alignment {
  motion: Motion;
  /** The position of the band that stays still, and so gives the scene its frame. */
  reference: number;
  /** For each band. */
  warps: Homography[];
}

export interface Calibration {
  quantity: 'reflectance' | 'radiance' | 'relative';
  /** For each band, what its corrected values are multiplied by. */
  gains: number[];
}

/** Where a scene's pixels are on the Earth. `errorM` is the radius that holds the truth nine times in ten. */
export type Placement =
  | { kind: 'affine'; transform: GeoTransform; epsg: number; errorM: number }
  | {
      kind: 'camera';
      /** WGS 84 degrees, and metres above the ground. */
      position: [longitude: number, latitude: number, heightM: number];
      /** Yaw, pitch and roll, radians. */
      attitude: [number, number, number];
      focalLengthPx: number;
      errorM: number;
    };

/** What is done to a scene's stored values before any analysis. Null leaves that matter as the files have it. */
export interface Preparation {
  /** Names for the bands, in file order. A band table overrides them. */
  bandNames: string[] | null;
  bandTable: BandDetails[] | null;
  noData: number | null;
  calibration: Calibration | null;
  alignment: Alignment | null;
  placement: Placement | null;
}

export const AS_STORED: Preparation = {
  bandNames: null,
  bandTable: null,
  noData: null,
  calibration: null,
  alignment: null,
  placement: null,
};
