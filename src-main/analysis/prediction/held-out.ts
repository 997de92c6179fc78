import { folds, holdOut, type Split } from '#main/learning/splits';
import { georeference } from '#main/raster/georeference';
import { borderOf } from '#main/shared/flights/placement';
import { lonLatAt } from '#main/shared/georeference';
import { boundsOf } from '#main/shared/outline';
import type { HeldOutUnit } from '#main/shared/prediction/prediction';
import type { Random } from '#main/shared/random';
import type { RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { areaOf, intersect, type Window } from '#main/shared/window';

export const FOLDS = 5;
export const TEST_SHARE = 0.2;
/** With fewer units, a fifth of them would be too small a test, so each is tested in turn. */
const MANY_UNITS = 25;
/** Half the width of a usual capture from 120 m. */
const REACH_M = 50;

export interface PlacedScene {
  flight: string;
  site: string;
  ground: Window | null;
}

/** For one way of holding ground out, a number for each sample's unit. */
export interface Grouping {
  unit: HeldOutUnit;
  keys: number[];
  /** False where two units may show the same ground. */
  isApart: boolean;
}

/** In millionths of a degree. A raw capture that is not placed is taken to show the ground around its camera. */
export function groundOf(info: RasterInfo): Window | null {
  const earth = georeference(info);
  const camera = info.camera?.position;
  const around = ({ longitude, latitude }: { longitude: number; latitude: number }): Point[] =>
    [-REACH_M, REACH_M].map((metres) => lonLatAt([longitude, latitude], [metres, metres]));
  const edge = earth ? borderOf(info).map(earth.toLonLat) : camera && around(camera);
  return edge
    ? boundsOf([[edge.map(([longitude, latitude]): Point => [longitude * 1e6, latitude * 1e6])]])
    : null;
}

function overlap(a: Window | null, b: Window | null): boolean {
  return a !== null && b !== null && areaOf(intersect(a, b)) > 0;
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
  const isSameFlight = (a: PlacedScene, b: PlacedScene): boolean => a.flight === b.flight;
  const isSameSite = (a: PlacedScene, b: PlacedScene): boolean => isSameFlight(a, b) && a.site === b.site;
  function keysBy(areLinked: typeof isSameFlight): number[] {
    const keys = clusters(scenes, areLinked);
    return samples.map(({ scene }) => keys[scene]);
  }
  const keysApartBy = (areLinked: typeof isSameFlight): number[] =>
    keysBy((a, b) => areLinked(a, b) || overlap(a.ground, b.ground));
  const patches = clusters(samples, (a, b) => a.scene === b.scene && overlap(a.window, b.window));
  const groupings: Grouping[] = [
    { unit: 'flight', keys: keysApartBy(isSameFlight), isApart: true },
    { unit: 'site', keys: keysApartBy(isSameSite), isApart: true },
    { unit: 'flight', keys: keysBy(isSameFlight), isApart: false },
    { unit: 'capture', keys: samples.map(({ scene }) => scene), isApart: false },
    { unit: 'patch', keys: patches, isApart: false },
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
export function heldOutWarnings(grouping: Grouping | undefined): string[] {
  if (grouping?.isApart) return [];
  const parts = grouping?.unit === 'patch' ? 'patches of it' : `its ${grouping?.unit}s`;
  const held = grouping ? `only ${parts} are` : 'nothing can be';
  return [`The data shows a single site, so ${held} held out. The figures are optimistic for other ground.`];
}
