import type { Flight } from '#main/shared/flights/flight';
import { formatTime } from '#main/shared/flights/flight';
import { engine } from '../shell/api';
import type { Store } from '../shell/session';
import { createProjectStore } from '../shell/session';
import { followEdits } from '../shell/undo';

export const flightsApi = engine.flights;

export const useFlightChoice: Store<{ id: number | null }> = createProjectStore<{ id: number | null }>({
  id: null,
});

export function chooseFlight(id: number): void {
  useFlightChoice.setState({ id });
}

followEdits('flights', chooseFlight);

export function describeStart({ startedAt, possibleDates }: Flight): string {
  if (startedAt) return formatTime(startedAt);
  return possibleDates.length ? 'Which date?' : 'Undated';
}
