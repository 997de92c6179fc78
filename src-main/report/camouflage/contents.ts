import type { Chips } from '#main/shared/chips';
import { formatTime, isKnownBefore } from '#main/shared/flights/flight';
import type { AdviceTable } from '#main/shared/grading/advice';
import type { Asset, Standing } from '#main/shared/grading/asset';
import {
  type BetterSpot,
  GRADES,
  type GradeSettings,
  gradeName,
  type Letter,
} from '#main/shared/grading/grade';
import { groupBy } from '#main/shared/group-by';
import { mgrsOf } from '#main/shared/mgrs';
import type { ReportSettings } from '#main/shared/reports/report';
import type { Outline } from '#main/shared/target';
import type { Badge, Block } from '../document/blocks';
import type { MapSheet } from './map-sheets';

/** The assets that page one lists, and those that get a page. */
export const ASSETS_ON_PAGE_ONE = 10;
export const MOST_ASSET_PAGES = 300;

export interface TargetPictures {
  outline: Outline;
  chips: Chips;
  /** Only for the view that decides an asset's grade. */
  spot: (BetterSpot & { map: Chips }) | null;
  charts: Block[];
}

/** What the report shows of one scene. Targets are by their number in it. */
export interface ScenePictures {
  gsd: number | null;
  map: Chips | null;
  targets: Record<number, TargetPictures>;
}

/** A flight, and what is known of how it was flown. */
export interface FlightConditions {
  name: string;
  startedAt: string | null;
  /** Camera and height. */
  facts: string[];
  /** Light and weather, as the analyst noted them. */
  notes: string[];
}

export interface ReportContents {
  settings: ReportSettings;
  /** The project or folder that was graded. */
  dataName: string;
  sceneCount: number;
  isSynthetic: boolean;
  /** ISO 8601. */
  date: string;
  gradeSettings: GradeSettings;
  flights: FlightConditions[];
  /** Our own, worst hidden first. */
  assets: Asset[];
  /** How many marked objects are not our own. */
  otherObjects: number;
  /** The names of scenes that could not be read. */
  unread: string[];
  advice: AdviceTable;
  warnings: string[];
  sheets: MapSheet[];
  /** By scene id. */
  pictures: Record<number, ScenePictures>;
}

export function gradeBadge(letter: Letter, text: string = gradeName(letter)): Badge {
  return { text, colour: GRADES[letter].colour, ink: GRADES[letter].ink };
}

/** A flight's time, or its name where that is not known. */
export function flownOn({ capturedAt, flight }: Standing): string {
  return capturedAt ? formatTime(capturedAt) : flight;
}

/** The last of the flights that are known to follow the one that grades an asset. */
export function laterFlight({ flights }: ReportContents, now: Standing): FlightConditions | undefined {
  return flights
    .filter(({ startedAt }) => isKnownBefore(now.capturedAt, startedAt))
    .sort((a, b) => `${b.startedAt}`.localeCompare(`${a.startedAt}`))[0];
}

/** The analyst's name for an asset, or else its class: the report's own number tells those of one class apart. */
export function assetTitle({ views }: Asset, rank: number): string {
  return `${rank + 1}. ${views.find(({ linkedTo }) => linkedTo)?.linkedTo ?? views[0].graded.className}`;
}

/** The grid reference of its best placed view in the flight that grades it, with its error. */
export function gridReference({ views, now }: Asset): string | null {
  const [best] = views
    .filter(({ position, flight }) => position && flight === (now?.flight ?? flight))
    .sort((a, b) => Number(a.errorM) - Number(b.errorM));
  if (!best?.position) return null;
  const [longitude, latitude] = best.position;
  const reference = mgrsOf(best.position) || `${latitude.toFixed(5)}°, ${longitude.toFixed(5)}°`;
  return best.errorM && best.errorM >= 1 ? `${reference} ± ${Math.ceil(best.errorM)} m` : reference;
}

/** "a, b and c", cut short after `most`. */
export function listed(items: (string | number)[], most: number = 12): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return new Intl.ListFormat('en-GB').format(shown.map(String));
}

const STRETCHES_LISTED = 6;

/** "Asset 3", "Assets 1, 2 and 5 to 9", from their places in the report's order. Those left over are counted. */
export function assetNumbers(ranks: number[]): string {
  const stretches = [...groupBy(ranks, (rank, at) => rank - at).values()];
  const numbers = stretches.slice(0, STRETCHES_LISTED).flatMap((stretch) => {
    const own = stretch.map((rank) => `${rank + 1}`);
    return own.length > 2 ? [`${own[0]} to ${own.at(-1)}`] : own;
  });
  const more = stretches.slice(STRETCHES_LISTED).flat().length;
  const all = more ? [...numbers, `${more} more`] : numbers;
  return `${ranks.length === 1 ? 'Asset' : 'Assets'} ${listed(all, Infinity)}`;
}
