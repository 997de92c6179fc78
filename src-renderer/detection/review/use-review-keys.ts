import { stepThrough } from '../../shell/session';
import { useShortcuts } from '../../shell/shortcuts';
import { useClasses } from '../../targets/classes';
import { chooseView, PARTS, type Part, type Review, useReviewState } from './use-review';

/** The keys of a review. `columns` is the width of its grid. */
export function useReviewKeys(review: Review, columns: number): void {
  const { shown, current, view, part, choose, decide, showPart } = review;
  const classes = useClasses().classes.map(({ name }) => name);
  const step = (steps: number) => (): void => current && choose(stepThrough(shown, current, steps));
  const stepRow = (rows: number) => (): void => {
    const to = current && shown.indexOf(current) + rows * columns;
    if (to !== undefined && to >= 0) choose(shown[Math.min(to, shown.length - 1)]);
  };

  useShortcuts([
    { keys: 'C', label: 'Confirm the object', run: () => decide('confirmed') },
    { keys: 'X', label: 'Reject it', run: () => decide('rejected') },
    { keys: 'U', label: 'Leave it undecided', run: () => decide('open') },
    { keys: 'ArrowRight', label: 'Next object', run: step(1) },
    { keys: 'ArrowLeft', label: 'Previous object', run: step(-1) },
    { keys: 'ArrowDown', label: 'The object below', run: stepRow(1) },
    { keys: 'ArrowUp', label: 'The object above', run: stepRow(-1) },
    {
      keys: 'V',
      label: 'Its next view',
      run: () => current && chooseView(stepThrough(current.views, view, 1).id),
    },
    {
      keys: 'B',
      label: 'Best band or colour',
      run: () => useReviewState.setState(({ showsBestBand }) => ({ showsBestBand: !showsBestBand })),
    },
    {
      keys: 'L',
      label: 'Short list, confirmed or the rest',
      run: () => showPart(stepThrough(Object.keys(PARTS) as Part[], part, 1)),
    },
    ...classes.slice(0, 9).map((name, at) => ({
      keys: `${at + 1}`,
      label: `Confirm as ${name}`,
      run: () => decide('confirmed', name),
    })),
  ]);
}
