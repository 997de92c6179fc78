import type { PositionGrid } from '../position-grid';
import type { RasterLayer } from '../raster';
import type { Outline, Point, Ring } from '../target';
import type { Size } from '../window';

/** A placed capture, in the pixels of its flight's chart. */
export interface ChartedCapture {
  by: 'matching' | 'tags';
  errorM: number;
  edge: Ring;
  /** The spot beneath its camera. */
  nadir: Point;
}

/** A flight from above, north up, on the grid of its mosaic. */
export interface Chart extends Size {
  gsd: number;
  /** Whether nothing told the camera's height, so that lengths are a guess. */
  isScaleGuessed: boolean;
  positions: PositionGrid;
  /** In the order in which they were taken. */
  captures: ChartedCapture[];
  /** The ground within the flight that no capture saw. */
  gaps: Outline;
}

/** A georeferenced scene that shows some of a flight's ground. */
export interface Underlay {
  id: number;
  name: string;
  /** Clockwise from its top left, in the chart's pixels. */
  corners: Point[];
  layer: RasterLayer;
}

export interface FlightMap {
  /** Null where no capture has a place. */
  chart: Chart | null;
  /** Null until the captures' miniatures have been made. */
  mosaic: RasterLayer | null;
  /** Whether matching is under way, and whether it has yet to be run or to finish. */
  isDraft: boolean;
  isUnplaced: boolean;
  /** One that could not be imported has no scene. */
  leftOut: { sceneId: number | null; name: string; cause: string }[];
  underlays: Underlay[];
}

/** A capture that shows a spot, and where. */
export interface SpotView {
  sceneId: number;
  name: string;
  pixel: Point;
  size: Size;
  /** From the vertical, degrees. */
  slant: number;
  errorM: number;
}

/** The card that was imported last: its footprints from the tags until its flight can show them, and then that flight. */
export interface Arrival {
  chart: Chart | null;
  flightId: number | null;
}
