import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Flight, FlightNotes } from '#main/shared/flights/flight';
import { formatTime } from '#main/shared/flights/flight';
import { showError } from '../shell/api';
import { Section } from '../shell/layout';
import { NameInput } from '../shell/name-input';
import { edit } from '../shell/undo';
import { chooseFlight, flightsApi } from './state';

const TIME_SOURCES = {
  analyst: 'Your entry. Clear it to go by the imagery again.',
  camera: 'From the camera’s clock.',
  path: 'From the name of a folder or file.',
  file: 'From the time that a file was saved.',
};

export function FlightNotesPanel({ flight }: { flight: Flight }): ReactElement {
  const { id, name, startedAt, timeSource, possibleDates, heightM, light, weather, camera } = flight;
  const note = (notes: Partial<FlightNotes>): Promise<unknown> => {
    // A new date or name may move the flight in the list, and it stays the chosen one.
    chooseFlight(id);
    return edit(() => flightsApi[':id'].$put({ param: { id: `${id}` }, json: notes }));
  };
  function noteHeight(text: string): unknown {
    const metres = Number(text.replace(',', '.').replace(/\s*m$/i, ''));
    // 1,200 is 1200 to some and 1.2 to others.
    if (Number.isNaN(metres) || /[.,]\d{3}/.test(text))
      return showError(new Error(`Expected a height in metres, as in 60 or 1200, got “${text}”.`));
    return note({ heightM: text ? metres : null });
  }
  return (
    <Section title="This flight">
      <Stack gap={8}>
        <NameInput label="Name" value={name} onCommit={(text) => note({ name: text })} />
        {possibleDates.length > 0 && (
          <Alert color="yellow" p="xs" title="Which date is meant?">
            <Group gap={6}>
              {possibleDates.map((date) => (
                <Button
                  key={date}
                  variant="default"
                  size="compact-xs"
                  onClick={() => note({ datedAt: date })}
                >
                  {new Date(date.slice(0, 10)).toLocaleDateString('en-GB', {
                    dateStyle: 'long',
                    timeZone: 'UTC',
                  })}
                </Button>
              ))}
            </Group>
          </Alert>
        )}
        <NameInput
          label="Start"
          placeholder="Year-month-day, and the time if known"
          description={
            timeSource
              ? TIME_SOURCES[timeSource]
              : 'Without it, no grade claims to be before or after this flight.'
          }
          inputWrapperOrder={['label', 'input', 'description']}
          mayBeEmpty
          value={startedAt ? formatTime(startedAt) : ''}
          onCommit={(text) => note({ datedAt: text || null })}
        />
        <NameInput
          label="Height above the ground, m"
          mayBeEmpty
          value={`${heightM ?? ''}`}
          onCommit={noteHeight}
        />
        <NameInput label="Light" mayBeEmpty value={light} onCommit={(text) => note({ light: text })} />
        <NameInput label="Weather" mayBeEmpty value={weather} onCommit={(text) => note({ weather: text })} />
        {camera && (
          <Text size="xs" c="dimmed">
            Camera: {camera}
          </Text>
        )}
      </Stack>
    </Section>
  );
}
