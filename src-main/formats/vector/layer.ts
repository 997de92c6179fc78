import type { Feature } from 'geojson';
import type { Size } from '#main/shared/window';
import type { CoordinateSystem } from '../georeferencing/systems';

/** Pixels of one column, from `top` up to but not including `bottom`. */
export interface ColumnRun {
  x: number;
  top: number;
  bottom: number;
}

/** A run-length mask has `runs` in place of a geometry. */
export type VectorFeature = Feature & { runs?: ColumnRun[] };

export interface VectorLayer {
  name: string;
  features: VectorFeature[];
  /** Null where the file does not say. */
  system: CoordinateSystem | 'pixels' | null;
  /** The picture that outlines in pixels were drawn on, where the file says. */
  drawnOn?: Partial<Size> & { name: string };
}

/** In files that we write, the attribute that says that an outline is in a scene's pixels. */
export const IN_PIXELS = { coordinates: 'pixels' };
/** Where a format's geometry must be in degrees, the attribute that holds an outline in pixels. */
export const PIXEL_OUTLINE = 'pixel_outline';
