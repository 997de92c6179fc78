import { Button, Checkbox, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { counted } from '#main/shared/wording';
import { json } from '../shell/api';
import { Empty, Section, Waiting } from '../shell/layout';
import { showWarning } from '../shell/notices';
import { edit } from '../shell/undo';
import { CardButtons, useArrival } from './card';
import { ArrivingCard, FlightStage } from './flight-stage';
import { useNextSteps } from './next-step';
import { chooseFlight, describeStart, flightsApi, useFlightChoice, useFlights } from './state';

const HINT =
  'A flight is one outing. An asset’s grade is that of its worst view in its latest flight, so their order matters.';

export default function Flights(): ReactElement {
  const flights = useFlights();
  const chosenId = useFlightChoice((choice) => choice.id);
  const [ticked, setTicked] = useState<number[]>([]);
  const arrival = useArrival();
  const nextStep = useNextSteps();
  if (!flights) return <Waiting />;
  if (flights.length === 0) {
    if (arrival.chart) return <ArrivingCard chart={arrival.chart} />;
    return (
      <Empty
        title="No flights yet"
        next="Choose a camera’s card, or any folder of imagery. Its captures appear on the map as they are read."
      >
        <CardButtons />
      </Empty>
    );
  }
  const current =
    flights.find(({ id }) => id === chosenId) ??
    flights.find(({ possibleDates }) => possibleDates.length) ??
    flights.find(({ id }) => id === arrival.flightId) ??
    flights[0];
  const arriving = chosenId === null ? arrival.chart : null;
  const flightIds = ticked.filter((id) => flights.some((flight) => flight.id === id));

  async function merge(): Promise<void> {
    const merged = await edit(() => json(flightsApi.merge.$post({ json: { flightIds } })));
    const days = new Set(
      flights?.flatMap(({ id, startedAt }) => (flightIds.includes(id) && startedAt?.slice(0, 10)) || []),
    );
    if (merged && days.size > 1)
      showWarning(
        `These were flown on ${[...days].join(' and ')}. As one flight they show no before and after. Undo parts them again.`,
      );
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
            aria-current={!arriving && flight === current}
            onClick={() => chooseFlight(flight.id)}
          >
            <Stack gap={0} miw={0}>
              <Text inherit fw={550} lineClamp={3} style={{ overflowWrap: 'anywhere' }}>
                {flight.name}
              </Text>
              <Text size="xs">
                {describeStart(flight)} ·{' '}
                <span style={{ whiteSpace: 'nowrap' }}>{counted(flight.sceneCount, 'scene')}</span>
              </Text>
              <Text size="xs" mih="1lh" c="var(--mantine-color-blue-light-color)" truncate>
                {nextStep(flight) && `Next: ${nextStep(flight)?.label}`}
              </Text>
            </Stack>
          </UnstyledButton>
        </Group>
      ))}
      <Stack gap={6} mt="sm">
        <CardButtons />
      </Stack>
    </Section>
  );
  return arriving ? (
    <ArrivingCard chart={arriving} list={list} />
  ) : (
    <FlightStage key={current.id} flight={current} list={list} next={nextStep(current)} />
  );
}
