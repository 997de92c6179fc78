import type { Chips } from '../chips';
import type { DetectorSettings } from '../detection/detection';
import type { ListedObject, ObjectChange } from '../detection/objects';
import type { Flight } from '../flights/flight';
import type { PositionGrid } from '../position-grid';
import type { RasterLayer } from '../raster';

export const CHANGE_METHODS = {
  default: 'Small objects',
  irmad: 'IR-MAD',
  mad: 'Unweighted MAD',
} as const;
export type ChangeMethod = keyof typeof CHANGE_METHODS;

export type ChangeKind = ObjectChange['kind'];

export interface ChangeSettings {
  method: ChangeMethod;
  /** Of the things that are sought. Null for the usual one. */
  size: DetectorSettings['size'];
  /** The two are known to lie pixel on pixel, or where their georeferences say, so their pictures are not matched. */
  registered: boolean;
}

/** Something of each date. */
export interface Dates<Value> {
  before: Value;
  after: Value;
}

export const DATES = ['before', 'after'] as const;
export type DateName = (typeof DATES)[number];

export function mapDates<Value, Result>(
  { before, after }: Dates<Value>,
  each: (value: Value, date: DateName) => Result,
): Dates<Result> {
  return { before: each(before, 'before'), after: each(after, 'after') };
}

export function swapDates<Value>({ before, after }: Dates<Value>): Dates<Value> {
  return { before: after, after: before };
}

/** The same, one date after the other. */
export async function awaitDates<Value, Result>(
  { before, after }: Dates<Value>,
  each: (value: Value, date: DateName) => Promise<Result>,
): Promise<Dates<Result>> {
  return { before: await each(before, 'before'), after: await each(after, 'after') };
}

/** The bands of a comparison's scores. */
export const SCORE_BANDS = {
  /** How far apart the dates' values are. */
  difference: 0,
  /** How far that stands above the ground around it, at the size sought. */
  object: 1,
  /** 1 where only the first date saw the ground, and 2 where only the second did. */
  seenOnce: 2,
} as const;

/** A change that scores the most is always on the short list, and one under the least never is. */
export const SHORT_LIST = { least: 1.8, most: 3 };

/**
 * A thing that fills its surroundings does not stand out from them, so the dates are compared again this many levels
 * coarser. Trees that lean are of that size, and score up to 3.6 there, so a change must score more than `floor`.
 */
export const WIDE = { levels: 2, floor: 4 };

/** How much ground both dates saw. */
export interface ComparedGround {
  /** Of the ground that the first date saw. */
  share: number;
  /** Null where the scale is not known. */
  hectares: number | null;
}

export function describeCompared({ share, hectares }: ComparedGround): string {
  const percent = `${Math.floor(100 * share + 0.5)} % of the earlier ground`;
  return hectares === null
    ? percent
    : `${Number(hectares.toPrecision(3)).toLocaleString('en')} ha, ${percent}`;
}

/** A whole flight, or one of its scenes. */
export interface Side {
  flightId: number;
  sceneId: number | null;
}
export type Pair = Dates<Side>;

/** What a project keeps of the last comparison of a pair, beside its changes. */
export interface LastComparison {
  pair: Pair;
  settings: ChangeSettings;
  /** Stands for all that it was computed from. */
  key: string;
  compared: ComparedGround;
  channels: string[];
  /** The level of the earlier grid at which it was scored. */
  level: number;
}

export interface PairChanges {
  objects: ListedObject[];
  /** Null where the two have not been compared, or have changed since. */
  comparison: LastComparison | null;
  isOutdated: boolean;
}

/** Both dates and their `SCORE_BANDS`, all on the grid of the earlier one. */
export interface ChangeMap extends Dates<RasterLayer> {
  scores: RasterLayer;
  /** The same of the `WIDE` comparison. */
  wideScores: RasterLayer;
  positions: PositionGrid | null;
}

/** A place as one flight saw it. */
export interface Glimpse {
  flight: Pick<Flight, 'id' | 'name' | 'startedAt'>;
  scene: string;
  chips: Chips;
  /** Lined up by its picture. Otherwise it lies by its position alone, which may be metres out. */
  isRegistered: boolean;
}
