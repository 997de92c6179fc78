import type { Band } from './band';
import type { Size, Window } from './window';

/** One band's stored values, row by row from the top. NaN marks an invalid pixel. */
export type Plane = Float32Array;

/** GDAL's order: X = t0 + x·t1 + y·t2 and Y = t3 + x·t4 + y·t5, for pixel corner (x, y). */
export type GeoTransform = [number, number, number, number, number, number];

export interface RasterInfo extends Size {
  bands: Band[];
  epsg: number | null;
  transform: GeoTransform | null;
  /** Ground sample distance in metres, where known. */
  gsd: number | null;
}

/** Every format and every derived layer is read through this, so every analysis works on all of them. */
export interface RasterSource {
  readonly info: RasterInfo;
  /**
   * A plane for each of `bands` (positions in `info.bands`), which the caller may keep or change.
   * `window` is in the pixels of `level`, and lies within `sizeAtLevel(info, level)`.
   */
  read(window: Window, level: number, bands: number[]): Promise<Plane[]>;
}

/** JSON from which any worker reopens a source. Equal descriptions mean equal pixels. */
export interface SourceDescription<Settings = unknown> {
  kind: string;
  settings: Settings;
}

/** A source that the map can fetch tiles of. */
export interface RasterLayer extends RasterInfo {
  id: string;
}

/** The side of a map tile, px. */
export const TILE_SIDE = 512;
