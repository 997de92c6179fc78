import type { Placement, Unplaced } from './flights/placement';
import type { Homography, Motion } from './imagery/alignment';
import type { Calibration, PanelShot } from './imagery/calibration';
import type { BandDetails } from './imagery/sensor-presets';

export interface Alignment {
  motion: Motion;
  /** The position of the band that stays still, and so gives the scene its frame. */
  reference: number;
  /** For each band. */
  warps: Homography[];
}

/** Cells of a coarse grid over a scene, as runs along its rows. */
export interface Reach {
  /** A cell's side, px. */
  cell: number;
  runs: [row: number, start: number, end: number][];
}

/** Values that the files do not declare as no-data, but that are. */
export interface NoData {
  /** One value for all bands, or one for each, which is null in a band that has none. */
  fill: number | (number | null)[];
  tolerance: number;
  /** The bands that must all hold the fill. Without them, each band is judged by itself. */
  witnesses: number[] | null;
  /** Bands that cannot measure their fill, where it counts whatever the witnesses and the reach say. */
  alone?: number[];
  /** Where the fill counts, if a measurement could have that value too. */
  reach: Reach | null;
  /** Found as a surround, and not set by the analyst. */
  isSurround: boolean;
}

/** What is done to a scene's stored values before any analysis. Null leaves that matter as the files have it. */
export interface Preparation {
  /** Names for the bands, in file order. A band table overrides them. */
  bandNames: string[] | null;
  bandTable: BandDetails[] | null;
  /** The names of pictures from other lenses, which lie beside its files and are not among its bands. */
  beside: string[];
  noData: NoData | null;
  calibration: Calibration | null;
  /** Set where it shows a calibration panel, and is neither searched nor placed. */
  panel: PanelShot | null;
  alignment: Alignment | null;
  /** A picture from a project of format 1 stays as it was marked, whatever its EXIF or its thermal records say, until it is imported again. */
  isUnturned?: boolean;
  /** Of a raw capture. It changes no pixel. */
  placement: Placement | Unplaced | null;
  /** Set on a flight's mosaic, to a fingerprint of where that flight's captures lay when it was made. */
  mosaicOf?: string;
}

export const AS_STORED: Preparation = {
  bandNames: null,
  bandTable: null,
  beside: [],
  noData: null,
  calibration: null,
  panel: null,
  alignment: null,
  placement: null,
};
