import { isKnownBefore } from '#main/shared/flights/flight';
import {
  type Asset,
  type AssetView,
  type GradedView,
  isGraded,
  type ObserverStanding,
  type SceneOverlap,
  type Standing,
} from '#main/shared/grading/asset';
import {
  EVERY_OBSERVER,
  isHidden,
  isPlainlyVisible,
  type Observer,
  worstObserver,
} from '#main/shared/grading/grade';
import { groupBy } from '#main/shared/group-by';
import { inNaturalOrder } from '#main/shared/natural-order';
import { natureOf } from '#main/shared/targets/object-kinds';
import { groupViews } from './group-views';

type Flown = Pick<AssetView, 'capturedAt'>;

/** Those whose flights no other is known to follow. More than one means that the order is unknown. */
function latestOf<Item extends Flown>(items: Item[]): Item[] {
  return items.filter((item) => !items.some((other) => isKnownBefore(item.capturedAt, other.capturedAt)));
}

/** The standings that are known to lead up to the last of them, earliest first. */
function inKnownOrder(standings: Standing[]): Standing[] {
  const latest = latestOf(standings);
  if (latest.length !== 1) return [];
  return [...inKnownOrder(standings.filter((standing) => standing !== latest[0])), ...latest];
}

/**
 * A part of an asset can show that it is exposed, but never that it is hidden. Beside a whole view it counts only where
 * it is plainly visible, since an edge's few pixels are the weaker evidence.
 */
function worstSighting(views: GradedView[], observer: Observer, isPartial: boolean): ObserverStanding | null {
  const sightings = views.flatMap(({ graded, sceneId, sceneName, number }) => {
    const seen = graded.observers[observer];
    if (!seen || (graded.partial && (isPartial ? isHidden(seen) : !isPlainlyVisible(seen)))) return [];
    return [{ grade: seen.grade, score: seen.score, view: { sceneId, sceneName, number } }];
  });
  return sightings.sort((a, b) => a.score - b.score)[0] ?? null;
}

function bandsOf(views: GradedView[], observer: Observer): string[] {
  const channels = views
    .flatMap(({ graded }) => graded.contrasts)
    .filter((channel) => observer === 'all' || channel.observer === observer);
  return [...new Set(channels.map(({ label }) => label))].sort();
}

/** An asset's standing from its views in one flight, or the reason that it has none. */
function standingIn(views: AssetView[], counted: Observer[]): Standing | string {
  const ungraded = views.flatMap(({ graded }) => (graded.grade === null ? [graded] : []));
  // A view that is pending may be its flight's worst, so the others cannot decide without it.
  const pending = ungraded.find(({ isPending }) => isPending);
  if (pending) return pending.reason;
  const graded = views.filter(isGraded);
  if (graded.length === 0) return ungraded[0].reason;
  const isPartial = graded.every((view) => view.graded.partial);
  const observers: Standing['observers'] = { eye: null, nearInfrared: null, thermal: null, all: null };
  const bands: Standing['bands'] = { eye: [], nearInfrared: [], thermal: [], all: [] };
  for (const observer of counted) {
    observers[observer] = worstSighting(graded, observer, isPartial);
    bands[observer] = bandsOf(graded, observer);
  }
  const decidedBy = worstObserver(observers);
  const worst = decidedBy && observers[decidedBy];
  if (!decidedBy || !worst) {
    const wasFlown = counted.some((observer) => bands[observer].length > 0);
    return wasFlown
      ? 'It was seen only in part, which cannot show that it is hidden.'
      : 'The bands of the chosen observers were not flown.';
  }
  const [{ flight, capturedAt }] = views;
  return { ...worst, flight, capturedAt, decidedBy, observers, bands, isPartial };
}

function assetOf(views: AssetView[], counted: Observer[]): Asset {
  const flights = [...groupBy(views, ({ flight }) => flight).values()].map((own) => ({
    capturedAt: own[0].capturedAt,
    isPending: own.some(({ graded }) => graded.grade === null && graded.isPending),
    standing: standingIn(own, counted),
  }));
  const standingsOf = (some: typeof flights): Standing[] =>
    some.flatMap(({ standing }) => (typeof standing === 'string' ? [] : [standing]));
  const latest = latestOf(flights);
  const pending = latest.find(({ isPending }) => isPending);
  const [now = null] = pending ? [] : standingsOf(latest).sort((a, b) => a.score - b.score);
  const [{ graded, sceneName, number }] = views;
  return {
    name: views.find(({ linkedTo }) => linkedTo)?.linkedTo ?? `${graded.className} (${sceneName}, ${number})`,
    ...natureOf(views.map((view) => ({ ...view, className: view.graded.className }))),
    views,
    now,
    reason: now ? null : String((pending ?? latest[0]).standing),
    earlier: latest.length > 1 ? [] : inKnownOrder(standingsOf(flights.filter((one) => one !== latest[0]))),
    isOrderUnknown: now !== null && latest.length > 1,
  };
}

/** Gathers views into assets, worst hidden first. A grade is the worst of some observers' in the latest flight. */
export function assembleAssets(
  views: AssetView[],
  overlaps: SceneOverlap[] = [],
  counted: Observer[] = EVERY_OBSERVER,
): Asset[] {
  const scoreOf = ({ now }: Asset): number => now?.score ?? Number.MAX_VALUE;
  return groupViews(views, overlaps)
    .map((own) => assetOf(own, counted))
    .sort((a, b) => scoreOf(a) - scoreOf(b) || inNaturalOrder(a.name, b.name));
}
