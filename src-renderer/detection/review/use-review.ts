import { useMemo } from 'react';
import type { Verdict } from '#main/shared/detection/detection';
import {
  awaitsVerdict,
  isOnShortList,
  type ListedObject,
  type ListedView,
} from '#main/shared/detection/objects';
import { reviewOrder } from '#main/shared/detection/review-order';
import { createProjectStore, type Store } from '../../shell/session';
import { judge, type ReviewedList } from './verdicts';

export const PARTS = {
  'Short list': isOnShortList,
  Confirmed: ({ verdict }: ListedObject): boolean => verdict === 'confirmed',
  'The rest': (object: ListedObject): boolean => !isOnShortList(object),
};
export type Part = keyof typeof PARTS;

interface ReviewState {
  part: Part;
  /** The chosen view, and so its object. An undo names a view too. */
  viewId: number | null;
  /** The ids of the objects that the analyst has come to, which keep their places while the others are reordered. */
  passed: number[];
  /** The class that an object gets if it has none of its own. */
  className: string;
  /** Whether chips show each view's best band, in place of colour. */
  showsBestBand: boolean;
}

export const useReviewState: Store<ReviewState> = createProjectStore<ReviewState>({
  part: 'Short list',
  viewId: null,
  passed: [],
  className: 'target',
  showsBestBand: false,
});

/** Shows the object that has a view, as after an undo. */
export function chooseView(viewId: number | null): void {
  useReviewState.setState({ viewId });
}

/** Goes to the first object that awaits a verdict in one part of the list. */
export function startReview(part: Part = 'Short list'): void {
  useReviewState.setState({ part, viewId: null, passed: [] });
}

export interface Review {
  objects: ListedObject[];
  part: Part;
  /** The objects of that part, in the order of review. */
  shown: ListedObject[];
  /** The chosen object and view, or else the first that awaits a verdict. */
  current: ListedObject | undefined;
  view: ListedView | undefined;
  /** The object that a verdict leads to. */
  next: ListedObject | undefined;
  /** The class that confirming gives the current object. */
  className: string;
  showPart(part: Part): void;
  choose(object: ListedObject): void;
  decide(verdict: Verdict, className?: string): void;
  describe(object: ListedObject, said: { note: string } | { className: string }): void;
}

/** The review of a list of objects, whatever found them. */
export function useReview(list: ReviewedList): Review {
  const { objects } = list;
  const { part: asked, viewId, passed, className: usualClass } = useReviewState();
  const chosen = useMemo(
    () => objects.find(({ views }) => views.some(({ id }) => id === viewId)),
    [objects, viewId],
  );
  const isElsewhere = chosen && !PARTS[asked](chosen) && !passed.includes(chosen.id);
  const part: Part = isElsewhere ? (isOnShortList(chosen) ? 'Short list' : 'The rest') : asked;
  const shown = useMemo(() => {
    const byId = new Map(objects.map((object) => [object.id, object]));
    const placed = new Set(part === asked ? passed.flatMap((id) => byId.get(id) ?? []) : []);
    return [
      ...placed,
      ...reviewOrder(objects.filter(PARTS[part]), objects).filter((one) => !placed.has(one)),
    ];
  }, [objects, part, asked, passed]);

  const current = chosen ?? shown.find(awaitsVerdict) ?? shown.at(0);
  const index = current ? shown.indexOf(current) : -1;
  const isNext = (object: ListedObject): boolean => object !== current && awaitsVerdict(object);
  const next = shown.find((object, at) => at > index && isNext(object)) ?? shown.find(isNext);
  const className = current?.className ?? current?.earlier?.className ?? usualClass;

  return {
    objects,
    part,
    shown,
    current,
    view: current?.views.find(({ id }) => id === viewId) ?? current?.views[0],
    next,
    className,
    showPart: startReview,
    choose: ({ views }) => chooseView(views[0].id),
    decide(verdict, name = className) {
      if (!current) return;
      judge(list, current, verdict === 'confirmed' ? { verdict, className: name } : { verdict });
      const then = verdict !== 'open' && current.verdict === 'open' && next ? next : current;
      // The next object is already on its way to the screen, so only those after it change places.
      const count = Math.max(index + 1, shown.indexOf(then) + 1, part === asked ? passed.length : 0);
      useReviewState.setState({
        part,
        viewId: then.views[0].id,
        passed: shown.slice(0, count).map(({ id }) => id),
        ...(verdict === 'confirmed' && name !== className && { className: name }),
      });
    },
    describe: (object, said) => judge(list, object, said),
  };
}
