import type { ObjectKind } from '../target';
import type { BetterSpot, Cause, GradedTarget, Observer } from './grade';
import { gradeName } from './grade';

/** What to change, for each kind of asset and each thing that can give it away. */
export type AdviceTable = Record<ObjectKind, Record<Cause, string>>;

/** The advice of one observer, which is the one that decides unless a report counts only some. */
export function adviceFor(
  table: AdviceTable,
  kind: ObjectKind,
  graded: GradedTarget,
  observer: Observer = graded.decidedBy,
): string {
  const cause = graded.observers[observer]?.cause;
  if (cause) return table[kind][cause];
  if (graded.grade !== 'A') return 'The observers chosen here do not see it, but another does.';
  if (graded.partial) return 'Fly it again, so that it is seen whole.';
  const isComplete = Object.values(graded.observers).every(Boolean);
  return isComplete ? 'No change is needed.' : 'No change is needed in the bands that were flown.';
}

export function spotAdvice({ way, grade }: BetterSpot): string {
  return `A spot ${way} would suit it better: about ${gradeName(grade)}. Check that it can be reached.`;
}
