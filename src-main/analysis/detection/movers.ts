import { ALIKE, traitsOf, unlikeness } from '#main/shared/detection/likeness';
import type { FoundView } from '#main/shared/detection/objects';
import { lonLatAt, metresFrom } from '#main/shared/georeference';
import { groupBy } from '#main/shared/group-by';
import type { Point } from '#main/shared/target';
import { areaOf, growWindow, intersect, type Size, type Window, wholeWindow } from '#main/shared/window';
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

/** A thing is away where its place scores less than halfway from plain ground up to the thing's own score. */
const awayBelow = (score: number, { plain }: ScoreLevels): number => (plain + score) / 2;

/** A thing that came or left must score this share of the way from plain ground to what stands out. Weaker peaks come and go by chance. */
const THERE_SHARE = 0.8;

/** The looks at a thing that came or left between two passes, while it was there. Null for any other. */
export function looksWhileThere(
  evidence: Evidence[],
  times: number[],
  levels: ScoreLevels,
): Evidence[] | null {
  if (evidence.length < 3 || evidence.some(({ scene }) => Number.isNaN(times[scene]))) return null;
  const timed = evidence.toSorted((a, b) => times[a.scene] - times[b.scene]);
  const cuts = [...timed.keys()].filter(
    (at) => at === 0 || times[timed[at].scene] - times[timed[at - 1].scene] > BETWEEN_PASSES,
  );
  const stays = cuts.flatMap((from) =>
    [...cuts, timed.length].filter((to) => to >= from + 2).map((to) => timed.slice(from, to)),
  );
  const isStay = (there: Evidence[]): boolean => {
    if (there.filter(({ shows }) => shows === 'itself').length < 2) return false;
    const score = weigh(there, levels);
    const gone = awayBelow(score, levels);
    const away = timed.filter((look) => !there.includes(look));
    const empty = away.filter((look) => look.shows === 'nothing' || look.score < gone);
    return (
      score > levels.plain + THERE_SHARE * (levels.strong - levels.plain) &&
      // One look may miss what several show, so it then takes two to tell that a thing has gone.
      empty.length >= Math.max(Math.min(2, there.length - 1), away.length / 2) &&
      away.every((look) => look.shows !== 'itself' || empty.includes(look))
    );
  };
  return stays.filter(isStay).sort((a, b) => a.length - b.length)[0] ?? null;
}

/** The views of a thing that most looks at its place do not show, without those of the ground beneath it. */
export function fleetingViews<View extends FoundView>(
  place: Sighted<View>[],
  evidence: Evidence[],
  levels: ScoreLevels,
): Sighted<View>[] {
  const gone = awayBelow(Math.max(...place.map(({ view }) => view.score)), levels);
  const showing = evidence.filter(({ shows, score }) => shows !== 'nothing' && score >= gone);
  return 2 * showing.length > evidence.length ? [] : place.filter(({ view }) => view.score >= gone);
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

/** Rarity is 0 on plain ground, and 1 where a view begins to stand out. A single view needs this much to be kept. */
const RARE_ALONE = 2.5;
const MOST_LATITUDE = 2.5;

/** Within its own size of a picture's edge, where the bands do not all reach. */
function isAtEdge(bounds: Window, picture: Size): boolean {
  const around = growWindow(bounds, Math.max(bounds.width, bounds.height));
  return areaOf(intersect(around, wholeWindow(picture))) < areaOf(around);
}

/** A glint only adds light. A thing that is clearly darker than its ground in some band, or warmer, is none. */
function mayBeGlint({ contrasts, band }: FoundView): boolean {
  const values = Object.values(contrasts);
  return band !== 'lwir' && Math.min(...values) > -0.25 * Math.max(...values);
}

/**
 * Follows strong views that their places do not repeat from capture to capture. Returns the views of each thing that
 * moved: a trail, or a single view that is far too strong for plain ground and that no glint or tree explains.
 */
export function moversAmong<View extends FoundView>(
  scenes: SceneViews<View>[],
  fleeting: Sighted<View>[][],
  { plain, strong }: ScoreLevels,
): Sighted<View>[][] {
  const cameras = scenes.map(cameraOf);
  const timed = fleeting
    .flat()
    .map((seen) => ({ seen, time: secondsOf(scenes[seen.scene]), traits: traitsOf(seen.view) }))
    .filter(({ seen, time }) => seen.view.score > strong && Number.isFinite(time))
    .sort((a, b) => a.time - b.time);
  const rarity = ({ view }: Sighted<View>): number => (view.score - plain) / (strong - plain);
  const links: Link<Sighted<View>>[] = [];
  const following = new Set<Sighted<View>>();
  for (const [at, { seen: a, time, traits }] of timed.entries()) {
    for (let next = at + 1; next < timed.length && timed[next].time <= time + LONGEST_GAP; next++) {
      const b = timed[next].seen;
      const from = cameras[a.scene];
      const to = cameras[b.scene];
      // Contrasts change with the ground that a thing crosses. The rarer its views, the less alike they need be.
      const latitude = Math.min(MOST_LATITUDE, rarity(a), rarity(b));
      const strain = unlikeness(traits, timed[next].traits) / (ALIKE * latitude);
      // A camera's clock counts whole seconds.
      const reach = TOP_SPEED * (timed[next].time - time + 1);
      if (a.scene === b.scene || strain > 1 || metresApart(a.position, b.position) > reach) continue;
      if (from && to && followsCamera(metresFrom(a.position, b.position), metresFrom(from, to)))
        following.add(a).add(b);
      else links.push({ a, b, strain });
    }
  }
  const standsAlone = (seen: Sighted<View>): boolean =>
    rarity(seen) > RARE_ALONE &&
    !mayBeGlint(seen.view) &&
    !following.has(seen) &&
    !isAtEdge(seen.view.bounds, scenes[seen.scene].info);
  const placeOf = new Map(fleeting.flatMap((place) => place.map((seen) => [seen, place])));
  return joinViews(fleeting, links, ({ scene }) => scene).filter(
    (views) => views.length > (placeOf.get(views[0])?.length ?? 0) || views.some(standsAlone),
  );
}
