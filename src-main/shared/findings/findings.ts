import type { Verdict } from '../detection/detection';
import { mgrsOf } from '../mgrs';

export const FINDINGS_FORMATS = {
  pdf: 'Findings report (PDF)',
  kmz: 'KMZ, with pictures',
  gpkg: 'GeoPackage',
  geojson: 'GeoJSON',
  csv: 'CSV',
  kml: 'KML',
} as const;
/** Each is also the file's extension. */
export type FindingsFormat = keyof typeof FINDINGS_FORMATS;

/** The endings of the files from which another station's findings are read. */
export const MERGED_FORMATS: string[] = ['kmz', 'kml', 'gpkg', 'geojson', 'json', 'csv', 'tsv', 'txt'];

/** In one file. */
export const MOST_FINDINGS = 20_000;

/** Which of a list's objects go into a file. */
export const FINDINGS_SCOPES = {
  confirmed: 'Confirmed',
  judged: 'Confirmed and rejected',
  shortList: 'Confirmed, and the open short list',
  all: 'All',
} as const;
export type FindingsScope = keyof typeof FINDINGS_SCOPES;

export const VERDICT_WORDS: Record<Verdict, string> = {
  confirmed: 'Confirmed',
  rejected: 'Rejected',
  open: 'Not reviewed',
};

/** What a station says of one object. It stands alone, so that another station can read it without the imagery. */
export interface Finding {
  number: number;
  verdict: Verdict;
  className: string | null;
  note: string;
  /** Who gave the verdict; empty where nobody is named. */
  author: string;
  /** The station that passed it on, where that is not its author. */
  via?: string;
  flight: string;
  /** When its best view was taken: ISO 8601, on the camera's clock. */
  seenAt: string | null;
  position: { longitude: number; latitude: number; errorM: number } | null;
  /** The pixel of its best view, by the scene's name. */
  pixel: { scene: string; x: number; y: number } | null;
  sizeM: number | null;
  /** The name of the band that shows it best. */
  band: string | null;
}

/** Whether another station's finding was taken for ours, or decided against. */
export type Decision = 'taken' | 'overruled';

/** How another station's finding stands to ours. */
export type Standing =
  /** They confirmed it, and we have no verdict there. */
  | 'new'
  /** Our object had no verdict or lost the decision, and has theirs. */
  | 'taken'
  | 'agreed'
  | 'disputed'
  /** The analyst has decided against it. */
  | 'overruled'
  /** They rejected it, and we have no verdict there. */
  | 'idle';

/** Another station's finding beside the object of ours that lies at its place. */
export interface MergedFinding {
  id: number;
  theirs: Finding;
  ours: { id: number; number: number; verdict: Verdict; className: string | null; note: string } | null;
  /** Null where they were matched by their pixel. */
  distanceM: number | null;
  standing: Standing;
}

/** "17T MF 42310 81772 ± 2 m", or the pixel where there is no position. The error is rounded up. */
export function placeInWords({ position, pixel }: Pick<Finding, 'position' | 'pixel'>): string {
  if (!position) return pixel ? `No position: pixel ${pixel.x}, ${pixel.y} of ${pixel.scene}` : 'No position';
  const { longitude, latitude, errorM } = position;
  const place = mgrsOf([longitude, latitude]) || `${latitude.toFixed(5)}, ${longitude.toFixed(5)}`;
  return `${place} ± ${Math.max(1, Math.ceil(errorM))} m`;
}
