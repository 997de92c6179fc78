import { strengthOf } from '#main/shared/detection/detection';
import type { FoundObject, FoundView } from '#main/shared/detection/objects';
import type { Window } from '#main/shared/window';
import { joinViews } from '../join-views';
import { linksBetween, positionOf, spotsIn } from './ground-views';
import { scoreWhileThere, secondsOf, stuckViews, trailsAmong } from './movers';
import { evidenceIn, type SceneViews, type ScoreLevels, type Sighted, weigh } from './weigh-places';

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

/** Merges the views of one flight into objects, strongest first. The views are passed on as they are. */
export function mergeViews<View extends FoundView>(
  scenes: SceneViews<View>[],
  levels: ScoreLevels,
): MergedObject<View>[] {
  const { places, unplaced } = groupByPlace(scenes);
  const times = scenes.map(secondsOf);
  const stuck = stuckViews(scenes, places);
  const evidenceOf = evidenceIn(scenes, levels);

  function objectOf(seen: Sighted<View>[], score: number, looks: number, moved: boolean): MergedObject<View> {
    const last = seen.reduce((a, b) => (times[b.scene] > times[a.scene] ? b : a));
    const views = seen.map(({ view }) => view).sort((a, b) => strengthOf(b) - strengthOf(a));
    return { score, looks, moved, ...positionOf(moved ? [last] : seen), views };
  }

  const weighed = places.map((place) => {
    const evidence = evidenceOf(place);
    const isStuck = place.every(({ view }) => stuck.has(view));
    const whileThere = scoreWhileThere(evidence, times, levels);
    const score =
      whileThere ??
      weigh(
        evidence.map((look) => look.score),
        levels,
      );
    const isRepeated = 2 * evidence.filter(({ isSeen }) => isSeen).length > evidence.length;
    return {
      place,
      isFleeting: !isRepeated && !isStuck && whileThere === null,
      object: objectOf(
        place,
        isStuck ? Math.min(score, levels.plain) : score,
        evidence.length,
        whileThere !== null,
      ),
    };
  });
  const trails = trailsAmong(
    scenes,
    weighed.flatMap(({ place, isFleeting }) => (isFleeting ? [place] : [])),
    levels,
  );
  const followed = new Set(trails.flat());
  return [
    ...weighed.flatMap(({ place, object }) => (followed.has(place[0]) ? [] : object)),
    ...trails.map((trail) =>
      objectOf(
        trail,
        weigh(
          trail.map(({ view }) => strengthOf(view)),
          levels,
        ),
        trail.length,
        true,
      ),
    ),
    ...unplaced.map((view) => ({
      score: strengthOf(view),
      looks: 1,
      moved: false,
      ...positionOf([]),
      views: [view],
    })),
  ].sort((a, b) => b.score - a.score);
}
