import { Alert, Button, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { type DateAnswer, dateAnswers } from '#main/shared/flights/date-question';
import { counted } from '#main/shared/wording';
import { edit } from '../shell/undo';
import { chooseFlight, flightsApi, useFlights } from './state';

const DATES_NAMED = 4;

const inWords = (date: string): string =>
  new Date(date).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

function named({ dates }: DateAnswer): string {
  const names = dates.slice(0, DATES_NAMED).map(({ datedAt }) => inWords(datedAt));
  return names.join(', ') + (dates.length > DATES_NAMED ? ` and ${dates.length - DATES_NAMED} more` : '');
}

/** Asks once for this flight and every other whose date can be read in several ways. */
export function DateQuestion({ flightId }: { flightId: number }): ReactElement {
  const asked = useFlights()?.filter(({ possibleDates }) => possibleDates.length) ?? [];
  const answers = dateAnswers(asked).filter(({ dates }) => dates.some(({ id }) => id === flightId));
  function take({ dates }: DateAnswer): Promise<unknown> {
    // A date moves the flight in the list, and it stays the chosen one.
    chooseFlight(flightId);
    return edit(() => flightsApi.dates.$post({ json: { dates } }));
  }
  return (
    <Alert color="yellow" p="xs" title="Which date is meant?">
      <Stack gap={6}>
        {asked.length > 1 && <Text size="xs">One answer dates {counted(asked.length, 'flight')}.</Text>}
        {answers.map((answer) => (
          <Button
            key={answer.order}
            variant="default"
            h="auto"
            py={6}
            justify="start"
            onClick={() => take(answer)}
          >
            <Text size="xs" ta="left" style={{ whiteSpace: 'normal' }}>
              <b>{answer.order}:</b> {named(answer)}
            </Text>
          </Button>
        ))}
      </Stack>
    </Alert>
  );
}
