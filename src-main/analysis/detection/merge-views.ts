import type { FoundObject, FoundView } from '#main/shared/detection/objects';
import type { Window } from '#main/shared/window';
import { joinViews } from '../join-views';
import { foldParts } from './fold-parts';
import { linksBetween, positionOf, spotsIn } from './ground-views';
import { fleetingViews, looksWhileThere, moversAmong, secondsOf, stuckViews } from './movers';
import {
  type Evidence,
  evidenceIn,
  type SceneViews,
  type ScoreLevels,
  type Sighted,
  weigh,
} from './weigh-places';

/** An object before it is known what its score is worth. */
export type MergedObject<View> = Omit<FoundObject<View>, 'falseAlarmsPerHectare' | 'isShortListed'>;

/** The views of each place, with at most one from each scene; and the views of scenes that have no place. */
export function groupByPlace<View extends { bounds: Window }>(
  scenes: Pick<SceneViews<View>, 'info' | 'views'>[],
): { places: Sighted<View>[][]; unplaced: View[] } {
  const placers = scenes.map(({ info }) => spotsIn(info));
  const sighted = scenes.flatMap(({ views }, scene) => {
    const spotOf = placers[scene];
    return spotOf ? views.map((view) => ({ ...spotOf(view.bounds), scene, view })) : [];
  });
  return {
    places: joinViews(
      sighted.map((view) => [view]),
      linksBetween(sighted),
      ({ scene }) => scene,
    ),
    unplaced: scenes.flatMap(({ views }, scene) => (placers[scene] ? [] : views)),
  };
}

/** The views of one thing, and what they come to. */
interface Weighed<View> {
  seen: Sighted<View>[];
  score: number;
  looks: number;
  moved?: boolean;
  /** Those of its views that may show something that passed by. */
  fleeting?: Sighted<View>[];
}

const viewsOf = <View>(seen: Sighted<View>[]): View[] => seen.map(({ view }) => view);

/** What is known not to be a thing of its own scores no more than plain ground, and stays within reach. */
function dismissed<View extends FoundView>(seen: Sighted<View>[], levels: ScoreLevels): Weighed<View>[] {
  if (seen.length === 0) return [];
  return [{ seen, score: Math.min(levels.plain, weigh(viewsOf(seen), levels)), looks: seen.length }];
}

function weighPlace<View extends FoundView>(
  place: Sighted<View>[],
  evidence: Evidence[],
  times: number[],
  levels: ScoreLevels,
): Weighed<View>[] {
  const looks = evidence.length;
  const there = looksWhileThere(evidence, times, levels) ?? [];
  const seen = place.filter(({ scene }) => there.some((look) => look.scene === scene));
  if (there.length === 0)
    return [
      {
        seen: place,
        score: weigh(evidence, levels),
        looks,
        fleeting: fleetingViews(place, evidence, levels),
      },
    ];
  // The views from while it was away show the ground that it stood on.
  const beneath = place.filter((view) => !seen.includes(view));
  return [{ seen, score: weigh(there, levels), looks, moved: true }, ...dismissed(beneath, levels)];
}

/** Where captures overlap, a thing that a single view shows keeps this share of its lead over the short list's end. */
const SINGLE_VIEW = 0.5;

/** Merges the views of one flight into objects, strongest first. The views are passed on as they are. */
export function mergeViews<View extends FoundView>(
  scenes: SceneViews<View>[],
  levels: ScoreLevels,
): MergedObject<View>[] {
  const { places, unplaced } = groupByPlace(scenes);
  const times = scenes.map(secondsOf);
  const stuck = stuckViews(scenes, places);
  const isStuck = (place: Sighted<View>[]): boolean => place.every(({ view }) => stuck.has(view));
  const { wholes, parts } = foldParts(
    places.filter((place) => !isStuck(place)),
    levels.plain,
  );
  const evidenceOf = evidenceIn(scenes, levels);
  const standing = wholes.flatMap((place) => weighPlace(place, evidenceOf(place), times, levels));
  const movers = moversAmong(
    scenes,
    standing.flatMap(({ fleeting }) => (fleeting?.length ? [fleeting] : [])),
    levels,
  );
  const looksAt = new Map(standing.flatMap(({ seen, looks }) => seen.map((view) => [view, looks])));
  const followed = new Set(movers.flat());
  const stayed = standing.flatMap((thing) => {
    const left = thing.seen.filter((view) => !followed.has(view));
    return left.length === thing.seen.length ? thing : dismissed(left, levels);
  });
  const weighed: Weighed<View>[] = [
    ...stayed,
    ...movers.map((seen) => ({
      seen,
      score: weigh(viewsOf(seen), levels),
      looks: Math.max(seen.length, looksAt.get(seen[0]) ?? 0),
      moved: true,
    })),
    ...[...parts, ...places.filter(isStuck)].flatMap((seen) => dismissed(seen, levels)),
  ];

  const doubt = standing.some(({ looks }) => looks > 1) ? 1 - SINGLE_VIEW : 0;
  const placed = weighed.map(({ seen, score, looks, moved = false }) => {
    const last = seen.reduce((a, b) => (times[b.scene] > times[a.scene] ? b : a));
    return {
      score: score - (doubt * Math.max(0, score - levels.strong)) / seen.length ** 2,
      looks,
      moved,
      ...positionOf(moved ? [last] : seen),
      views: viewsOf(seen).sort((a, b) => b.score - a.score),
    };
  });
  const alone = unplaced.map((view) => ({
    score: view.score,
    looks: 1,
    moved: false,
    ...positionOf([]),
    views: [view],
  }));
  return [...placed, ...alone].sort((a, b) => b.score - a.score);
}
