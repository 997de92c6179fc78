import type { RasterInfo, SourceDescription } from './raster';

/** Where and when a scene was flown, as far as its path and metadata tell. */
export interface SceneOrigin {
  flight: string;
  season: string | null;
  area: string | null;
  /** Scenes of one site show the same ground. */
  site: string;
  /** ISO 8601 date, with the time where known. */
  capturedAt: string | null;
}

/** A capture, an orthophoto or a cube, as found on disk. */
export interface FoundScene extends SceneOrigin {
  name: string;
  /** The scene's first file. Importing it again updates the scene rather than adding another. */
  path: string;
  source: SourceDescription;
  /** The file that marks its targets, and the one that names a mask's colours. */
  labelsPath: string | null;
  palettePath: string | null;
}

export interface Scene extends SceneOrigin {
  id: number;
  name: string;
  path: string;
  source: SourceDescription;
  info: RasterInfo;
}

/** A row of the gallery. */
export interface SceneSummary extends SceneOrigin {
  id: number;
  name: string;
  targetCount: number;
  classNames: string[];
  /** Changes whenever the scene's pixels do. */
  revision: string;
}
