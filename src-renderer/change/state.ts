import type { ChangeSettings, Pair, Side } from '#main/shared/change/change';
import { chooseView, startReview } from '../detection/review/use-review';
import { act, engine, json } from '../shell/api';
import { createResultForm } from '../shell/result-form';
import { createProjectStore, type Store } from '../shell/session';
import { followEdits } from '../shell/undo';

export const changeApi = engine.change;

export const LAYOUTS = ['Swipe', 'Flicker', 'Side by side'] as const;
export const OVERLAYS = { object: 'Score', difference: 'Any difference', none: 'No overlay' } as const;

interface ChangeState {
  /** Null for the pair that was compared last, or else the last two flights. */
  pair: Pair | null;

  /** The job that last compared this pair. */
  started: number | null;
  layout: (typeof LAYOUTS)[number];
  /** Null shows the score until the map is zoomed in, where it would hide the thing itself. */
  overlay: keyof typeof OVERLAYS | null;
}

export const useChange: Store<ChangeState> = createProjectStore<ChangeState>({
  pair: null,
  started: null,
  layout: 'Swipe',
  overlay: null,
});

export const USUAL_SETTINGS: ChangeSettings = { method: 'default', size: null, registered: false };
export const useChangeForm = createResultForm<ChangeSettings>();

export const keyOfSide = ({ flightId, sceneId }: Side): string => `${flightId} ${sceneId ?? ''}`.trim();
export const keyOfPair = ({ before, after }: Pair): string => `${keyOfSide(before)} to ${keyOfSide(after)}`;

export function choosePair(pair: Pair | null): void {
  useChange.setState({ pair, started: null });
  startReview();
}

export async function compare(pair: Pair, settings: ChangeSettings): Promise<void> {
  useChange.setState({ pair });
  startReview();
  const job = await act(() => json(changeApi.run.$post({ json: { pair, settings } })));
  useChange.setState({ started: job?.id ?? null });
}

followEdits('change', chooseView);
