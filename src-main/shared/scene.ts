import type { FlightClues } from './flights/flight';
import type { Calibration } from './imagery/calibration';
import type { Preparation } from './preparation';
import type { RasterInfo, SourceDescription } from './raster';
import type { OutlineChoice } from './targets/outline-file';

/** Where and when a scene was flown. */
export interface SceneOrigin {
  /** The name of its flight, which no other flight has, and that flight's start. */
  flight: string;
  flownAt: string | null;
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
  /** The scene's first file. */
  path: string;
  /** Its files as they are stored, until it has been prepared. */
  source: SourceDescription;
  clues: FlightClues;
  /** The file that marks its targets, and the one that names a mask's colours. */
  labelsPath: string | null;
  palettePath: string | null;
  /** The layers and attribute of that file that the user chose. */
  labelChoice?: OutlineChoice;
  /** The names of the shot's pictures from other lenses. */
  beside?: string[];
}

/** A scene whose source gives its prepared pixels. */
export interface PreparedScene extends FoundScene {
  preparation: Preparation;
}

/** A scene of a project. */
export interface Scene extends SceneOrigin {
  id: number;
  flightId: number;
  name: string;
  path: string;
  preparation: Preparation;
  /** Its prepared pixels. */
  source: SourceDescription;
  info: RasterInfo;
  /** Stands for those pixels in the key of a result. It changes with the files' content, and never with their place. */
  revision: string;
}

/** A row of the gallery. */
export interface SceneSummary extends SceneOrigin, Pick<Scene, 'id' | 'flightId' | 'name' | 'revision'> {
  targetCount: number;
  /** Null unless it is a raw capture that has been calibrated. */
  quantity: Calibration['quantity'] | null;
  isPanel: boolean;
  /** It is a sound shot of a panel whose albedos are not known. */
  needsAlbedos: boolean;
  classNames: string[];
}

/** A scene's revision for a result that depends on lengths on the ground too. A placement that is only refined keeps it. */
export function scaledRevision({ revision, info }: Pick<Scene, 'revision' | 'info'>): string {
  return info.placement && info.gsd ? `${revision} ${info.gsd.toPrecision(2)}` : revision;
}
