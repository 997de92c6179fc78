import { isKnownBefore } from '../flights/flight';
import type { ObjectKind } from '../target';
import { type Asset, type GradedView, isGraded } from './asset';
import { type BetterSpot, type Cause, gradeName, type Observer } from './grade';

/** What to change, for each kind of asset and each thing that can give it away. */
export type AdviceTable = Record<ObjectKind, Record<Cause, string>>;

/**
 * The advice on one view of an asset, from the observer that decides unless a report counts only some. No change is
 * called needless while another view, which is not known to be older, shows the asset.
 */
export function adviceFor(
  table: AdviceTable,
  { kind, views }: Pick<Asset, 'kind' | 'views'>,
  { graded, capturedAt }: GradedView,
  observer: Observer = graded.decidedBy,
): string {
  const cause = graded.observers[observer]?.cause;
  if (cause) return table[kind][cause];
  if (graded.grade !== 'A') return 'The observers chosen here do not see it, but another does.';
  const showing = views.find(
    (view) => isGraded(view) && view.graded.grade !== 'A' && !isKnownBefore(view.capturedAt, capturedAt),
  );
  if (showing) return `This view hides it, but it shows in ${showing.sceneName}.`;
  if (graded.partial) return 'Fly it again, so that it is seen whole.';
  const isComplete = Object.values(graded.observers).every(Boolean);
  return isComplete ? 'No change is needed.' : 'No change is needed in the bands that were flown.';
}

export function spotAdvice({ way, grade }: BetterSpot): string {
  return `A spot ${way} would suit it better: about ${gradeName(grade)}. Check that it can be reached.`;
}
