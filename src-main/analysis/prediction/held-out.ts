import { folds, holdOut, type Split } from '#main/learning/splits';
import type { HeldOutUnit } from '#main/shared/prediction/prediction';
import type { Random } from '#main/shared/random';
import type { RasterInfo } from '#main/shared/raster';
import { areaOf, intersect, type Window } from '#main/shared/window';

export const FOLDS = 5;
export const TEST_SHARE = 0.2;
/** With fewer units, a fifth of them would be too small a test, so each is tested in turn. */
const MANY_UNITS = 25;

/** A rectangle on the map, or in a scene; only those in one frame can overlap. */
export interface Footprint {
  frame: string | number;
  bounds: Window;
}

export interface PlacedScene {
  flight: string;
  site: string;
  footprint: Footprint | null;
}

/** For one way of holding ground out, a number for each sample's unit. */
export interface Grouping {
  unit: HeldOutUnit;
  keys: number[];
}

export function footprintOf({ epsg, transform, width, height }: RasterInfo): Footprint | null {
  if (!transform || epsg === null) return null;
  const [xs, ys] = [0, 3].map((at) =>
    [0, width].flatMap((x) =>
      [0, height].map((y) => transform[at] + x * transform[at + 1] + y * transform[at + 2]),
    ),
  );
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return { frame: epsg, bounds: { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y } };
}

function overlap(a: Footprint | null, b: Footprint | null): boolean {
  return a !== null && b !== null && a.frame === b.frame && areaOf(intersect(a.bounds, b.bounds)) > 0;
}

/** A number for each item, which all that are linked to it share, directly or through others. */
function clusters<Item>(items: Item[], areLinked: (a: Item, b: Item) => boolean): number[] {
  const keys = items.map(() => -1);
  for (const first of items.keys()) {
    if (keys[first] >= 0) continue;
    keys[first] = first;
    const members = [first];
    for (const member of members) {
      for (let other = first + 1; other < items.length; other++) {
        if (keys[other] >= 0 || !areLinked(items[member], items[other])) continue;
        keys[other] = first;
        members.push(other);
      }
    }
  }
  return keys;
}

export function unitCount(keys: number[]): number {
  return new Set(keys).size;
}

/** The ways to hold ground out that these samples allow, strictest first. */
export function groupingsOf(scenes: PlacedScene[], samples: { scene: number; window: Window }[]): Grouping[] {
  const flights = clusters(scenes, (a, b) => a.flight === b.flight);
  const sites = clusters(
    scenes,
    (a, b) => (a.flight === b.flight && a.site === b.site) || overlap(a.footprint, b.footprint),
  );
  const patches = clusters(
    samples.map(({ scene, window }) => ({ frame: scene, bounds: window })),
    overlap,
  );
  const groupings: Grouping[] = [
    { unit: 'flight', keys: samples.map(({ scene }) => flights[scene]) },
    { unit: 'site', keys: samples.map(({ scene }) => sites[scene]) },
    { unit: 'capture', keys: samples.map(({ scene }) => scene) },
    { unit: 'patch', keys: patches },
  ];
  return groupings.filter(({ keys }) => unitCount(keys) > 1);
}

/** One split where units are many and it `servesAll` the target groups; otherwise cross-validation. */
export function heldOutSplits(
  { keys }: Grouping,
  random: Random,
  servesAll: (split: Split) => boolean,
): Split[] {
  const single = holdOut(keys.length, TEST_SHARE, random, { groups: keys });
  return unitCount(keys) >= MANY_UNITS && servesAll(single)
    ? [single]
    : folds(keys.length, FOLDS, random, { groups: keys });
}

/** Says so where the test ground may also be training ground. */
export function heldOutWarnings(unit: HeldOutUnit | undefined): string[] {
  if (unit === 'flight' || unit === 'site') return [];
  const held =
    unit === undefined ? 'nothing can be' : `only ${unit === 'patch' ? 'patches of it' : 'its captures'} are`;
  return [`The data shows a single site, so ${held} held out. The figures are optimistic for other ground.`];
}
