import type { Band } from './band';
import type { PreparedPlacement } from './flights/placement';
import type { Size, Window } from './window';

/** One band's stored values, row by row from the top. NaN marks an invalid pixel. */
export type Plane = Float32Array;

/** GDAL's order: X = t0 + x·t1 + y·t2 and Y = t3 + x·t4 + y·t5, for pixel corner (x, y). */
export type GeoTransform = [number, number, number, number, number, number];

/** A coordinate system that has no EPSG code, as its file gives it. */
export type CustomSystem = { wkt: string } | { geoKeys: Record<string, number | string | number[]> };

/** What the camera recorded with a raw capture. */
export interface CameraRecord {
  /** Shared by the band files of one capture. */
  captureId: string | null;
  /** Its maker and model. */
  model: string | null;
  /** ISO 8601, on the camera's clock. */
  capturedAt: string | null;
  /** Of the camera and not of the ground: WGS 84 degrees, and metres. */
  position: { longitude: number; latitude: number; altitude: number | null } | null;
}

export interface RasterInfo extends Size {
  bands: Band[];
  epsg: number | null;
  transform: GeoTransform | null;
  /** Ground sample distance in metres, where known. */
  gsd: number | null;
  customSystem?: CustomSystem;
  /** How far off its transform may be, m, where the file says: a mosaic is no truer than its captures. */
  errorM?: number;
  camera?: CameraRecord;
  /** The EXIF orientation by which a picture has been turned, from 2 to 8. See `storedToShown`. */
  orientation?: number;
  /** In place of a transform, for a raw capture that has been placed. */
  placement?: PreparedPlacement;
  /** A TIFF's DateTime, as ISO 8601. It may be when the file was made, and not when it was flown. */
  savedAt?: string;
  /** The tile or strip that the file decodes at once. Reading whole ones is cheapest. */
  chunk?: Size;
  /** Whether the file holds its own overviews. */
  hasOverviews?: boolean;
  /** Compressed as JPEG or WebP, so that a flat colour rings beside an edge. */
  isLossy?: boolean;
}

/** Every format and every derived layer is read through this, so every analysis works on all of them. */
export interface RasterSource {
  readonly info: RasterInfo;
  /**
   * A plane for each of `bands` (positions in `info.bands`), which the caller may keep or change.
   * `window` is in the pixels of `level`, and lies within `sizeAtLevel(info, level)`.
   */
  read(window: Window, level: number, bands: number[]): Promise<Plane[]>;
  /** As `read` at level 0, for files whose samples a 32-bit float would round. */
  readExact?(window: Window, bands: number[]): Promise<Float64Array[]>;
}

/** The settings of each kind of source. Each `sources/<kind>.ts` adds its own. One made from another has it as `source`. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface SourceKinds {}

/** JSON from which any worker reopens a source. Equal descriptions mean equal pixels. */
export type SourceDescription<Kind extends keyof SourceKinds = keyof SourceKinds> = {
  [Each in Kind]: { kind: Each; settings: SourceKinds[Each] };
}[Kind];

/** A source that the map can fetch tiles of. */
export interface RasterLayer extends RasterInfo {
  id: string;
}

/** The side of a map tile, px. */
export const TILE_SIDE = 512;
