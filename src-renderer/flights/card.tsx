import { Button } from '@mantine/core';
import { IconDeviceSdCard } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Arrival } from '#main/shared/flights/flight-map';
import { scenesApi } from '../imagery/scenes';
import { act, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { useRunningJob } from '../shell/jobs';
import { bringIn, useProject } from '../shell/project';
import { showScreen } from '../shell/screens';
import { chooseFlight, flightsApi } from './state';

/** How often the map is asked for while a job is changing it, ms. */
export const REDRAW_MS = 700;

export function useArrival(): Arrival {
  const { data } = useQuery({
    queryKey: ['arrival'],
    queryFn: () => json(flightsApi.arrival.$get()),
    refetchInterval: useRunningJob('import') ? REDRAW_MS : false,
  });
  return data ?? { chart: null, flightId: null };
}

export function trySampleCard(): Promise<unknown> {
  chooseFlight(null);
  showScreen('flights');
  return act(() => flightsApi['sample-card'].$post());
}

export async function chooseCard(): Promise<void> {
  const path = await choosePath({ title: 'Choose a camera’s card', kind: 'folder' });
  if (!path || !(await bringIn(() => scenesApi.import.$post({ json: { path } })))) return;
  chooseFlight(null);
  showScreen('flights');
}

export function CardButtons(): ReactElement {
  const isSample = useProject().data?.isSample;
  const isImporting = useRunningJob('import') !== undefined;
  return (
    <>
      <Button variant="default" leftSection={<IconDeviceSdCard size={16} />} onClick={chooseCard}>
        Choose a card…
      </Button>
      {isSample && (
        <Button variant="default" disabled={isImporting} onClick={trySampleCard}>
          Try a synthetic card
        </Button>
      )}
    </>
  );
}
