import type { FoundObject, FoundView } from '#main/shared/detection/objects';
import type { RasterInfo } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { joinViews } from '../join-views';
import { linksBetween, positionOf, type Spot, spotsIn } from './ground-views';

export interface SceneViews<View> {
  info: RasterInfo;
  /** ISO 8601, on the camera's clock. */
  capturedAt: string | null;
  views: View[];
}

/** An object before it is known what its score is worth. */
export type MergedObject<View> = Omit<FoundObject<View>, 'falseAlarmsPerHectare' | 'isShortListed'>;

/** A view on the Earth, with the position of its scene among those given. */
export type Sighted<View> = Spot & { scene: number; view: View };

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
export function mergeViews<View extends FoundView>(scenes: SceneViews<View>[]): MergedObject<View>[] {
  const { places, unplaced } = groupByPlace(scenes);
  const objectOf = (views: View[], spots: Spot[]): MergedObject<View> => ({
    score: views.reduce((sum, { score }) => sum + score, 0) / views.length,
    looks: views.length,
    moved: false,
    ...positionOf(spots),
    views: views.toSorted((a, b) => b.score - a.score),
  });
  return [
    ...places.map((place) =>
      objectOf(
        place.map(({ view }) => view),
        place,
      ),
    ),
    ...unplaced.map((view) => objectOf([view], [])),
  ].sort((a, b) => b.score - a.score);
}
