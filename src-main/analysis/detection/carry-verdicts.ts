import { ALIKE, traitsOf, unlikeness } from '#main/shared/detection/likeness';
import type { EarlierVerdict, ListedObject } from '#main/shared/detection/objects';
import { joinViews } from '../join-views';
import { linksBetween, lonLatOf, type Spot } from './ground-views';

/** An object that scores this many times what a rejected one did is not that one. */
const MUCH_STRONGER = 1.5;

function isAlike(now: ListedObject, then: ListedObject): boolean {
  if (now.score === null || then.score === null || now.score > MUCH_STRONGER * then.score) return false;
  // Each strongest view must have its like, since a weak view of anything looks like plain ground.
  const hasLike = ({ views: [strongest] }: ListedObject, { views }: ListedObject): boolean =>
    views.some((view) => unlikeness(traitsOf(strongest), traitsOf(view)) < ALIKE);
  return hasLike(now, then) && hasLike(then, now);
}

function spotsOf(
  objects: ListedObject[],
  isNow: boolean,
): (Spot & { object: ListedObject; isNow: boolean })[] {
  return objects.flatMap((object) => {
    const position = lonLatOf(object);
    const radiusM = (object.views[0].sizeM ?? 0) / 2;
    return position ? { position, errorM: object.errorM ?? 0, radiusM, frame: null, object, isNow } : [];
  });
}

/**
 * Pairs a flight's objects with those that were judged at their places on one earlier flight. Each verdict goes to one
 * object at most: the nearest that looks alike, or else the nearest.
 */
export function carryVerdicts(
  objects: ListedObject[],
  flight: string,
  judged: ListedObject[],
): Map<ListedObject, EarlierVerdict> {
  const spots = [...spotsOf(objects, true), ...spotsOf(judged, false)];
  const isSame = (now: ListedObject, then: ListedObject): boolean =>
    !now.moved && !then.moved && isAlike(now, then);
  const links = linksBetween(spots)
    .filter(({ a, b }) => a.isNow !== b.isNow)
    .map(({ a, b, strain }) => {
      const [now, then] = a.isNow ? [a, b] : [b, a];
      return { a, b, strain: isSame(now.object, then.object) ? strain - 1 : strain };
    });
  const pairs = joinViews(
    spots.map((spot) => [spot]),
    links,
    ({ isNow }) => isNow,
  ).filter((pair) => pair.length === 2);
  return new Map(
    pairs.map(([{ object: now }, { object: then }]) => {
      const { verdict, className, note, views } = then;
      return [now, { flight, verdict, className, note, view: views[0], isAlike: isSame(now, then) }];
    }),
  );
}
