/** Where a capture time came from, surest first: a camera's tags, a date in the path, or a TIFF's DateTime. */
export type TimeSource = 'camera' | 'path' | 'file';

/** What a scene's tags and path say of its flight. */
export interface FlightClues {
  /** ISO 8601 on the local clock: a date, with the time where known. */
  capturedAt: string | null;
  timeSource: TimeSource | null;
  /** The readings of a date such as 03-06-2026, where nothing tells which is meant. */
  possibleDates: string[];
  /** The camera's longitude and latitude. */
  position: [number, number] | null;
  camera: string | null;
  /** Stands for the folder of its flight, without naming it. */
  folderKey: string;
}

/** What the analyst may say of a flight. */
export interface FlightNotes {
  name: string;
  /** ISO 8601. It takes the place of the scenes' own times. */
  datedAt: string | null;
  heightM: number | null;
  light: string;
  weather: string;
}

/** One outing, of one or many scenes. */
export interface Flight extends FlightNotes {
  id: number;
  /** The analyst's date, or else the earliest capture time. Null where neither is known. */
  startedAt: string | null;
  timeSource: TimeSource | 'analyst' | null;
  /** To be asked about, while it has no start. */
  possibleDates: string[];
  camera: string | null;
  sceneCount: number;
}

/** The folder of the sample's raw card, and so the name of its flight. */
export const SAMPLE_CARD_FOLDER = 'synthetic-card';

/** Whether one time is known to be earlier. A bare date is neither before nor after any time of that day. */
export function isKnownBefore(a: string | null, b: string | null): boolean {
  if (a === null || b === null) return false;
  const length = Math.min(a.length, b.length);
  return a.slice(0, length) < b.slice(0, length);
}

/** "2026-06-03 14:30", or the date alone. */
export function formatTime(time: string): string {
  return time.slice(0, 16).replace('T', ' ');
}
