import { Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Flight, FlightNotes } from '#main/shared/flights/flight';
import { formatTime } from '#main/shared/flights/flight';
import { readTypedNumber } from '#main/shared/typed-number';
import { Section } from '../shell/layout';
import { NameInput } from '../shell/name-input';
import { TypedField } from '../shell/typed-field';
import { edit } from '../shell/undo';
import { DateQuestion } from './date-question';
import { chooseFlight, flightsApi } from './state';

const TIME_SOURCES = {
  analyst: 'Your entry. Clear it to go by the imagery again.',
  camera: 'From the camera’s clock.',
  path: 'From the name of a folder or file.',
  file: 'From the time that a file was saved.',
};

function readHeight(text: string): number | null {
  // No height is known to a millimetre, so 1.200 is as likely to be 1200.
  if (/\.\d{3}/.test(text)) throw new Error('Expected a height in metres, as in 60 or 1200.');
  return text.trim() ? readTypedNumber(text.replace(/m\s*$/i, ''), { above: 0 }) : null;
}

export function FlightNotesPanel({ flight }: { flight: Flight }): ReactElement {
  const { id, name, startedAt, timeSource, possibleDates, heightM, light, weather, camera } = flight;
  const note = (notes: Partial<FlightNotes>): Promise<unknown> => {
    // A new date or name may move the flight in the list, and it stays the chosen one.
    chooseFlight(id);
    return edit(() => flightsApi[':id'].$put({ param: { id: `${id}` }, json: notes }));
  };

  return (
    <Section title="This flight">
      <Stack gap={8}>
        <NameInput label="Name" value={name} onCommit={(text) => note({ name: text })} />
        {possibleDates.length > 0 && <DateQuestion flightId={id} />}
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
        <TypedField
          label="Height above the ground, m"
          isSaved
          value={heightM}
          show={(metres) => `${metres ?? ''}`}
          read={readHeight}
          onChange={(metres) => note({ heightM: metres })}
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
