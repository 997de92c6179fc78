import { useQuery } from '@tanstack/react-query';
import type { Flight } from '#main/shared/flights/flight';
import { formatTime } from '#main/shared/flights/flight';
import type { FlightMap } from '#main/shared/flights/flight-map';
import type { SceneSummary } from '#main/shared/scene';
import { NO_FILTER, useSceneFilter } from '../imagery/scenes';
import { engine, json, queryClient } from '../shell/api';
import { showScreen } from '../shell/screens';
import type { Store } from '../shell/session';
import { createProjectStore, selectScene, useSelection } from '../shell/session';
import { followEdits } from '../shell/undo';

export const flightsApi = engine.flights;

/** Under the scenes' key, so that the list fills while they are arriving. */
export const FLIGHTS_QUERY = {
  queryKey: ['scenes', 'flights'],
  queryFn: (): Promise<Flight[]> => json(flightsApi.$get()),
};

export const useFlightChoice: Store<{ id: number | null }> = createProjectStore<{ id: number | null }>({
  id: null,
});

/** Null goes back to the flight that needs attention, or that came last. */
export function chooseFlight(id: number | null): void {
  useFlightChoice.setState({ id });
  // Other screens know the flight by the selected scene.
  const own = queryClient.getQueryData<SceneSummary[]>(['scenes'])?.filter(({ flightId }) => flightId === id);
  if (!own?.some((scene) => scene.id === useSelection.getState().sceneId))
    useSelection.setState({ sceneId: own?.find(({ isPanel }) => !isPanel)?.id ?? null, targetId: null });
}

export function flightMapQuery(id: number): { queryKey: unknown[]; queryFn(): Promise<FlightMap> } {
  return {
    queryKey: ['flight map', id],
    queryFn: () => json(flightsApi[':id'].map.$get({ param: { id: `${id}` } })),
  };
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

export function useFlights(): Flight[] | undefined {
  return useQuery(FLIGHTS_QUERY).data;
}
