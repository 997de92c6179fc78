import { Button, Checkbox, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { counted } from '#main/shared/wording';
import { NoScenes } from '../imagery/with-scene';
import { json } from '../shell/api';
import { Section, Waiting, Workspace } from '../shell/layout';
import { edit } from '../shell/undo';
import { FlightNotesPanel } from './flight-notes';
import { FlightScenes } from './flight-scenes';
import { chooseFlight, describeStart, flightsApi, useFlightChoice } from './state';

const HINT =
  'A flight is one outing. An asset’s grade is that of its worst view in its latest flight, so their order matters.';

export default function Flights(): ReactElement {
  // Under the scenes' key, so that the list fills while they are arriving.
  const { data: flights } = useQuery({
    queryKey: ['scenes', 'flights'],
    queryFn: () => json(flightsApi.$get()),
  });
  const chosenId = useFlightChoice((choice) => choice.id);
  const [ticked, setTicked] = useState<number[]>([]);
  if (!flights) return <Waiting />;
  if (flights.length === 0) return <NoScenes />;
  const current =
    flights.find(({ id }) => id === chosenId) ??
    flights.find(({ possibleDates }) => possibleDates.length) ??
    flights[0];
  const flightIds = ticked.filter((id) => flights.some((flight) => flight.id === id));

  async function merge(): Promise<void> {
    const merged = await edit(() => json(flightsApi.merge.$post({ json: { flightIds } })));
    const days = new Set(
      flights?.flatMap(({ id, startedAt }) => (flightIds.includes(id) && startedAt?.slice(0, 10)) || []),
    );
    if (merged && days.size > 1)
      notifications.show({
        color: 'yellow',
        autoClose: 12_000,
        message: `These were flown on ${[...days].join(' and ')}. As one flight they show no before and after. Undo parts them again.`,
      });
    setTicked([]);
    if (merged) chooseFlight(merged.id);
  }
  const action = (
    <Button variant="default" size="compact-xs" disabled={flightIds.length < 2} onClick={merge}>
      Merge ticked
    </Button>
  );
  const list = (
    <Section title="Flights" hint={HINT} action={action}>
      {flights.map((flight) => (
        <Group key={flight.id} gap={6} wrap="nowrap">
          <Checkbox
            size="xs"
            aria-label={`Tick ${flight.name}`}
            checked={flightIds.includes(flight.id)}
            onChange={({ target }) =>
              setTicked(
                target.checked ? [...flightIds, flight.id] : flightIds.filter((id) => id !== flight.id),
              )
            }
          />
          <UnstyledButton
            className="row"
            flex={1}
            miw={0}
            h="auto"
            py={4}
            title={flight.name}
            aria-current={flight === current}
            onClick={() => chooseFlight(flight.id)}
          >
            <Stack gap={0} miw={0}>
              <Text inherit fw={550} truncate="start">
                <bdi>{flight.name}</bdi>
              </Text>
              <Text size="xs" truncate>
                {describeStart(flight)} · {counted(flight.sceneCount, 'scene')}
              </Text>
            </Stack>
          </UnstyledButton>
        </Group>
      ))}
    </Section>
  );
  return (
    <Workspace left={list} right={<FlightNotesPanel key={current.id} flight={current} />}>
      <FlightScenes key={current.id} flight={current} />
    </Workspace>
  );
}
