import { counted } from '#main/shared/wording';
import { json } from '../shell/api';
import type { FindableKind } from '../shell/palette';
import { showScreen } from '../shell/screens';
import { chooseFlight, describeStart, flightsApi } from './state';

const flights: FindableKind = {
  group: 'Flights',
  list: async () =>
    (await json(flightsApi.$get())).map((flight) => ({
      label: flight.name,
      description: `${describeStart(flight)} · ${counted(flight.sceneCount, 'scene')}`,
      show() {
        chooseFlight(flight.id);
        showScreen('flights');
      },
    })),
};

export default flights;
