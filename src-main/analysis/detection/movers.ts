import { strengthOf } from '#main/shared/detection/detection';
import { ALIKE, traitsOf, unlikeness } from '#main/shared/detection/likeness';
import type { FoundView } from '#main/shared/detection/objects';
import { lonLatAt, metresFrom } from '#main/shared/georeference';
import { groupBy } from '#main/shared/group-by';
import type { Point } from '#main/shared/target';
import { joinViews, type Link, metresApart } from '../join-views';
import type { Evidence, SceneViews, ScoreLevels, Sighted } from './weigh-places';
import { weigh } from './weigh-places';

/** The fastest that anything moves on the ground, m/s, and the longest that it is followed unseen, s. */
const TOP_SPEED = 35;
const LONGEST_GAP = 12;
/** A thing that stands up to this share of the camera's height above the ground leans, and does not move. */
const TALLEST = 0.3;
/** Looks that are this far apart, s, belong to two passes, between which a thing may come or leave. */
const BETWEEN_PASSES = 20;
/** Alignment moves a band's pixels by about this much from capture to capture, px. */
const SAME_PIXEL = 3;

/** NaN where only the day is known, or not even that. */
export function secondsOf({ capturedAt }: Pick<SceneViews<unknown>, 'capturedAt'>): number {
  return capturedAt?.includes('T') ? Date.parse(`${capturedAt.slice(0, 19)}Z`) / 1000 : Number.NaN;
}

const isSamePixel = (a: FoundView, b: FoundView): boolean => Math.hypot(a.x - b.x, a.y - b.y) <= SAME_PIXEL;

/** The views that stay on one pixel of many captures while the ground passes under it: a stuck pixel, or dirt. */
export function stuckViews<View extends FoundView>(
  scenes: SceneViews<View>[],
  places: Sighted<View>[][],
): Set<View> {
  const views = places.flatMap((place) =>
    place.flatMap(({ scene, view }) => (scenes[scene].info.placement ? { view, place } : [])),
  );
  const least = Math.max(3, scenes.filter(({ info }) => info.placement).length / 3);
  const cellOf = (x: number, y: number): string =>
    `${Math.floor(x / SAME_PIXEL)} ${Math.floor(y / SAME_PIXEL)}`;
  const cells = groupBy(views, ({ view }) => cellOf(view.x, view.y));
  const steps = [-SAME_PIXEL, 0, SAME_PIXEL];
  const isStuck = (view: View): boolean => {
    const near = steps.flatMap((dx) =>
      steps.flatMap((dy) => cells.get(cellOf(view.x + dx, view.y + dy)) ?? []),
    );
    return (
      new Set(near.filter((other) => isSamePixel(view, other.view)).map(({ place }) => place)).size >= least
    );
  };
  return new Set(views.map(({ view }) => view).filter(isStuck));
}

/** The score of a thing that came or left between two passes, from the looks while it was there. Otherwise null. */
export function scoreWhileThere(evidence: Evidence[], times: number[], levels: ScoreLevels): number | null {
  const shown = evidence.filter(({ score }) => score > levels.strong).map(({ scene }) => times[scene]);
  const first = Math.min(...shown) - BETWEEN_PASSES;
  const last = Math.max(...shown) + BETWEEN_PASSES;
  const isAway = ({ scene }: Evidence): boolean => times[scene] < first || times[scene] > last;
  const away = evidence.filter(isAway);
  if (shown.length < 2 || away.length < 2 || away.some(({ isSeen }) => isSeen)) return null;
  const score = weigh(
    evidence.filter((look) => !isAway(look)).map((look) => look.score),
    levels,
  );
  return score > levels.strong ? score : null;
}

function cameraOf({ info: { placement } }: SceneViews<unknown>): Point | null {
  return placement ? lonLatAt(placement.origin, [placement.position[0], placement.position[1]]) : null;
}

/**
 * Whether a step from one view to the next comes from the camera's own. The top of a tree steps back against it by a
 * share of its way, and the sun's reflection keeps pace with it.
 */
function followsCamera(step: Point, way: Point): boolean {
  const squared = way[0] ** 2 + way[1] ** 2;
  const along = (step[0] * way[0] + step[1] * way[1]) / squared;
  const across = Math.abs(step[0] * way[1] - step[1] * way[0]) / squared;
  const leans = along < 0 && along > -TALLEST / (1 - TALLEST) && across < 0.05 - along / 3;
  return leans || Math.hypot(along - 1, across) < 0.1;
}

/** Follows strong views that their places do not repeat from capture to capture. Returns those that make a trail. */
export function trailsAmong<View extends FoundView>(
  scenes: SceneViews<View>[],
  fleeting: Sighted<View>[][],
  { strong }: ScoreLevels,
): Sighted<View>[][] {
  const cameras = scenes.map(cameraOf);
  const timed = fleeting
    .flat()
    .map((seen) => ({ seen, time: secondsOf(scenes[seen.scene]), traits: traitsOf(seen.view) }))
    .filter(({ seen, time }) => strengthOf(seen.view) > strong && Number.isFinite(time))
    .sort((a, b) => a.time - b.time);
  const links: Link<Sighted<View>>[] = [];
  for (const [at, { seen: a, time, traits }] of timed.entries()) {
    for (let next = at + 1; next < timed.length && timed[next].time <= time + LONGEST_GAP; next++) {
      const b = timed[next].seen;
      const from = cameras[a.scene];
      const to = cameras[b.scene];
      // A camera's clock counts whole seconds.
      const reach = TOP_SPEED * (timed[next].time - time + 1);
      if (a.scene === b.scene || metresApart(a.position, b.position) > reach) continue;
      if (from && to && followsCamera(metresFrom(a.position, b.position), metresFrom(from, to))) continue;
      links.push({ a, b, strain: unlikeness(traits, timed[next].traits) / ALIKE });
    }
  }
  const placeOf = new Map(fleeting.flatMap((place) => place.map((seen) => [seen, place])));
  return joinViews(fleeting, links, ({ scene }) => scene).filter(
    (trail) => trail.length > (placeOf.get(trail[0])?.length ?? 0),
  );
}
