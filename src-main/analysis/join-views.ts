import Flatbush from 'flatbush';
import { lonLatAt, metresFrom } from '#main/shared/georeference';
import { groupBy } from '#main/shared/group-by';
import type { Point } from '#main/shared/target';

/** A position with a larger error than this, m, cannot tell neighbours apart. */
export const LARGEST_ERROR = 7;
/** Rounded down, so that a box is never smaller than the reach. */
const METRES_PER_DEGREE = 110_000;

/** Two views that may show one thing, and how far apart they are as a share of how far they may be. */
export interface Link<View> {
  a: View;
  b: View;
  strain: number;
}

/** A longitude and latitude, and how far off it may be, m. */
export interface Located {
  position: Point;
  errorM: number;
}

/** Finds those of some things that lie in a square that reaches so many metres each way from a position. */
export function searchNear<Thing extends { position: Point }>(
  things: Thing[],
): (position: Point, metres: number) => Thing[] {
  if (things.length === 0) return () => [];
  const index = new Flatbush(things.length);
  for (const { position } of things) index.add(...position);
  index.finish();
  return ([longitude, latitude], metres) => {
    const north = metres / METRES_PER_DEGREE;
    const east = north / Math.cos((latitude * Math.PI) / 180);
    return index
      .search(longitude - east, latitude - north, longitude + east, latitude + north)
      .map((at) => things[at]);
  };
}

export const metresApart = (a: Point, b: Point): number => Math.hypot(...metresFrom(a, b));

/** The links between views that lie within `reachOf` metres. No pair's reach may be more than `farthest` of both views. */
export function linksByPosition<View extends { position: Point }>(
  views: View[],
  reachOf: (a: View, b: View) => number,
  farthest: (view: View) => number,
): Link<View>[] {
  const ranked = views
    .map((view) => ({ view, position: view.position, metres: farthest(view) }))
    .sort((a, b) => b.metres - a.metres)
    .map((entry, rank) => ({ ...entry, rank }));
  const near = searchNear(ranked);
  return ranked.flatMap(({ view: a, metres, rank }) =>
    near(a.position, metres)
      .filter((other) => other.rank > rank)
      .map(({ view: b }) => ({ a, b, strain: metresApart(a.position, b.position) / reachOf(a, b) }))
      .filter(({ strain }) => strain <= 1),
  );
}

/** Joins groups of views along links, the least strained first, as long as no scene sees one thing twice. */
export function joinViews<View>(
  apart: View[][],
  links: Link<View>[],
  sceneOf: (view: View) => unknown,
  mayJoin: (first: View[], second: View[]) => boolean = () => true,
): View[][] {
  const groups = apart.map((group) => [...group]);
  const groupOf = new Map(groups.flatMap((group) => group.map((view) => [view, group])));
  for (const { a, b } of links.filter(({ strain }) => strain <= 1).sort((a, b) => a.strain - b.strain)) {
    const first = groupOf.get(a) ?? [];
    const second = groupOf.get(b) ?? [];
    if (first === second) continue;
    const scenes = new Set(first.map(sceneOf));
    if (second.some((view) => scenes.has(sceneOf(view))) || !mayJoin(first, second)) continue;
    first.push(...second);
    for (const view of second) groupOf.set(view, first);
  }
  return [...groupBy(apart.flat(), (view) => groupOf.get(view)).values()];
}

/** Where some views put one thing. Views of one flight share most of their error, so it is no surer than the best of them. */
export function locate(views: Located[]): Located {
  const origin = views[0].position;
  const offsets = views.map(({ position }) => metresFrom(origin, position));
  const mean = (axis: number): number => offsets.reduce((sum, at) => sum + at[axis], 0) / views.length;
  const position = views.length > 1 ? lonLatAt(origin, [mean(0), mean(1)]) : origin;
  const stated = Math.min(...views.map(({ errorM }) => errorM));
  return { position, errorM: Math.max(stated, ...views.map((view) => metresApart(position, view.position))) };
}
