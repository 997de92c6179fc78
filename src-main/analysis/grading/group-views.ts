import Flatbush from 'flatbush';
import { metresFrom } from '#main/shared/georeference';
import type { AssetView, SceneOverlap } from '#main/shared/grading/asset';
import { groupBy } from '#main/shared/group-by';
import { applyHomography } from '#main/shared/imagery/alignment';
import type { Point } from '#main/shared/target';

/** Views link within their two errors, but never less than this, m: an outline's middle moves, and orthophotos shift. */
const LEAST_REACH = 3;
/** A position with a larger error than this, m, cannot tell neighbours apart. Its scene is linked by its picture. */
export const LARGEST_ERROR = 7;
/** Rounded down, so that a box is never smaller than the reach. */
const METRES_PER_DEGREE = 110_000;
/** What matching two pictures may miss by, px. */
const MATCH_ERROR = 4;

/** Two views that may show one thing, and how far apart they are as a share of how far they may be. */
interface Link {
  a: AssetView;
  b: AssetView;
  strain: number;
}

export const classKey = (className: string): string => className.toLowerCase();

function isPlaced(view: AssetView): view is AssetView & { position: Point; errorM: number } {
  return view.position !== null && view.errorM !== null && view.errorM <= LARGEST_ERROR;
}

function linksByPosition(views: AssetView[]): Link[] {
  const placed = views.filter(isPlaced);
  if (placed.length === 0) return [];
  const index = new Flatbush(placed.length);
  for (const { position } of placed) index.add(...position);
  index.finish();
  return placed.flatMap((a, at) => {
    const [longitude, latitude] = a.position;
    const north = Math.hypot(a.errorM, LARGEST_ERROR) / METRES_PER_DEGREE;
    const east = north / Math.cos((latitude * Math.PI) / 180);
    const isCandidate = (other: number): boolean => other > at && placed[other].sceneId !== a.sceneId;
    return index
      .search(longitude - east, latitude - north, longitude + east, latitude + north, isCandidate)
      .map((other) => placed[other])
      .map((b) => {
        const reach = Math.max(LEAST_REACH, Math.hypot(a.errorM, b.errorM));
        return { a, b, strain: Math.hypot(...metresFrom(a.position, b.position)) / reach };
      });
  });
}

function linksByOverlap(views: AssetView[], overlaps: SceneOverlap[]): Link[] {
  const byScene = groupBy(views, ({ sceneId }) => sceneId);
  return overlaps.flatMap(({ from, to, transform }) =>
    (byScene.get(from) ?? []).flatMap((a) => {
      const [x, y] = applyHomography(transform, a.centre);
      return (byScene.get(to) ?? []).map((b) => ({
        a,
        b,
        strain: Math.hypot(x - b.centre[0], y - b.centre[1]) / (Math.max(a.radius, b.radius) + MATCH_ERROR),
      }));
    }),
  );
}

/**
 * The views of each thing on the ground. The analyst's links come first. Other views of one class join, nearest first,
 * as long as no scene sees a thing twice and no two named objects merge.
 */
export function groupViews(views: AssetView[], overlaps: SceneOverlap[]): AssetView[][] {
  const groups = [...groupBy(views, (view) => view.linkedTo ?? view).values()];
  const groupOf = new Map(groups.flatMap((group) => group.map((view) => [view, group])));
  const isNamed = (group: AssetView[]): boolean => group.some(({ linkedTo }) => linkedTo !== null);
  const links = [...groupBy(views, ({ graded }) => classKey(graded.className)).values()]
    .flatMap((ofClass) => [...linksByOverlap(ofClass, overlaps), ...linksByPosition(ofClass)])
    .filter(({ strain }) => strain <= 1)
    .sort((a, b) => a.strain - b.strain);
  for (const { a, b } of links) {
    const first = groupOf.get(a) ?? [];
    const second = groupOf.get(b) ?? [];
    const scenes = new Set(first.map(({ sceneId }) => sceneId));
    if (second.some(({ sceneId }) => scenes.has(sceneId)) || (isNamed(first) && isNamed(second))) continue;
    first.push(...second);
    for (const view of second) groupOf.set(view, first);
  }
  return [...groupBy(views, (view) => groupOf.get(view)).values()];
}
