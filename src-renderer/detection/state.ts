import type { FlightObjects } from '#main/shared/detection/objects';
import { engine, json } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';
import { followEdits } from '../shell/undo';
import { chooseView } from './review/use-review';

export const detectionApi = engine.detection;

interface DetectState {
  view: 'Search' | 'Evaluate';

  /** Null shows them until the flight has been searched. */
  showScores: boolean | null;
  map: 'Flight' | 'Scene';
}

export const useDetect: Store<DetectState> = createProjectStore<DetectState>({
  view: 'Search',

  showScores: null,
  map: 'Flight',
});

export function objectsQuery(flightId: number): {
  queryKey: unknown[];
  queryFn(): Promise<FlightObjects>;
  structuralSharing: boolean;
} {
  return {
    queryKey: ['objects', flightId],
    queryFn: () => json(detectionApi.flights[':id'].objects.$get({ param: { id: `${flightId}` } })),
    // Comparing thousands of objects with those before takes longer than drawing them.
    structuralSharing: false,
  };
}

followEdits('detection', chooseView);
