import type { Flight } from '#main/shared/flights/flight';
import { formatTime } from '#main/shared/flights/flight';
import { NO_FILTER, useSceneFilter } from '../imagery/scenes';
import { engine } from '../shell/api';
import { showScreen } from '../shell/screens';
import type { Store } from '../shell/session';
import { createProjectStore, selectScene } from '../shell/session';
import { followEdits } from '../shell/undo';

export const flightsApi = engine.flights;

export const useFlightChoice: Store<{ id: number | null }> = createProjectStore<{ id: number | null }>({
  id: null,
});

/** Null goes back to the flight that needs attention, or that came last. */
export function chooseFlight(id: number | null): void {
  useFlightChoice.setState({ id });
}

followEdits('flights', chooseFlight);

export function describeStart({ startedAt, possibleDates }: Flight): string {
  if (startedAt) return formatTime(startedAt);
  return possibleDates.length ? 'Which date?' : 'Undated';
}

export function reviewScene(id: number): void {
  useSceneFilter.setState(NO_FILTER);
  selectScene(id);
  showScreen('visibility');
}
