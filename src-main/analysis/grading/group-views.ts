import type { AssetView, SceneOverlap } from '#main/shared/grading/asset';
import { groupBy } from '#main/shared/group-by';
import { applyHomography } from '#main/shared/imagery/alignment';
import { joinViews, LARGEST_ERROR, type Link, type Located, linksByPosition } from '../join-views';

/** Views link within their two errors, but never less than this, m: an outline's middle moves, and orthophotos shift. */
const LEAST_REACH = 3;
/** What matching two pictures may miss by, px. */
const MATCH_ERROR = 4;

export const classKey = (className: string): string => className.toLowerCase();

/** A scene whose positions are worse is linked by its picture. */
function isPlaced(view: AssetView): view is AssetView & Located {
  return view.position !== null && view.errorM !== null && view.errorM <= LARGEST_ERROR;
}

function linksOnGround(views: AssetView[]): Link<AssetView>[] {
  return linksByPosition(
    views.filter(isPlaced),
    (a, b) => Math.max(LEAST_REACH, Math.hypot(a.errorM, b.errorM)),
    ({ errorM }) => Math.hypot(errorM, LARGEST_ERROR),
  );
}

/** Views that a search merged were confirmed as one thing, even if it moved. */
function linksBySighting(views: AssetView[]): Link<AssetView>[] {
  return [...groupBy(views, (view) => view.sightingId ?? view).values()].flatMap(([a, ...others]) =>
    others.map((b) => ({ a, b, strain: -1 })),
  );
}

function linksByOverlap(views: AssetView[], overlaps: SceneOverlap[]): Link<AssetView>[] {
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
  const isNamed = (group: AssetView[]): boolean => group.some(({ linkedTo }) => linkedTo !== null);
  const links = [...groupBy(views, ({ graded }) => classKey(graded.className)).values()].flatMap(
    (ofClass) => [
      ...linksBySighting(ofClass),
      ...linksByOverlap(ofClass, overlaps),
      ...linksOnGround(ofClass),
    ],
  );
  const groups = joinViews(
    [...groupBy(views, (view) => view.linkedTo ?? view).values()],
    links,
    ({ sceneId }) => sceneId,
    (first, second) => !(isNamed(first) && isNamed(second)),
  );
  const order = new Map(views.map((view, at) => [view, at]));
  return groups.map((group) => group.sort((a, b) => Number(order.get(a)) - Number(order.get(b))));
}
