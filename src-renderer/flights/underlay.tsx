import { Alert, Button, Select, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Underlay } from '#main/shared/flights/flight-map';
import { Section } from '../shell/layout';

const STEPS = [
  'Click a spot on the ground in the flight, such as the corner of a path.',
  'Click the same spot in the orthophoto.',
  'Click a second spot in the flight, far from the first.',
  'Click that spot in the orthophoto.',
];

interface UnderlayProps {
  underlays: Underlay[];
  chosen: Underlay | undefined;
  onChoose(id: number | null): void;
  /** How many spots have been clicked; null unless the flight is being moved. */
  clicked: number | null;
  /** Absent while the flight cannot be moved. */
  onMove?(isMoving: boolean): void;
}

/** The choice of an older orthophoto to lie under a flight, and the steps that move the flight onto it. */
export function UnderlayPanel({ underlays, chosen, onChoose, clicked, onMove }: UnderlayProps): ReactElement {
  return (
    <Section title="Underneath">
      <Stack gap={6}>
        {underlays.length === 0 ? (
          <Text size="xs" c="dimmed">
            Import an orthophoto of this ground to lay it under the flight, and to move the flight onto it.
          </Text>
        ) : (
          <Select
            aria-label="Orthophoto underneath"
            placeholder="No orthophoto"
            clearable
            clearButtonProps={{ 'aria-label': 'Show no orthophoto' }}
            data={underlays.map(({ id, name }) => ({ value: `${id}`, label: name }))}
            value={chosen ? `${chosen.id}` : null}
            onChange={(id) => onChoose(id === null ? null : Number(id))}
          />
        )}
        {clicked !== null && (
          <Alert p="xs" title={`Step ${clicked + 1} of ${STEPS.length}`}>
            {STEPS[clicked]}
          </Alert>
        )}
        {chosen && (
          <Button variant="default" disabled={!onMove} onClick={() => onMove?.(clicked === null)}>
            {clicked === null ? 'Move the flight onto it' : 'Stop moving'}
          </Button>
        )}
      </Stack>
    </Section>
  );
}
