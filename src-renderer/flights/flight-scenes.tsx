import { Anchor, Box, Button, Checkbox, Group, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useState } from 'react';
import type { Flight } from '#main/shared/flights/flight';
import { counted } from '#main/shared/wording';
import { useScenes } from '../imagery/scenes';
import { json } from '../shell/api';
import { edit } from '../shell/undo';
import { chooseFlight, flightsApi, reviewScene } from './state';

/** A flight's scenes in the order in which they were taken, to be ticked and split off. */
export function FlightScenes({ flight }: { flight: Flight }): ReactElement {
  const { data: all = [] } = useScenes();
  const scenes = all
    .filter(({ flightId }) => flightId === flight.id)
    .sort((a, b) => (a.capturedAt ?? '').localeCompare(b.capturedAt ?? ''));
  const [ticked, setTicked] = useState<number[]>([]);
  const chosen = ticked.filter((id) => scenes.some((scene) => scene.id === id));

  function tick(at: number, isRange: boolean): void {
    const { id } = scenes[at];
    const last = scenes.findIndex((scene) => scene.id === chosen.at(-1));
    const range = scenes.slice(Math.min(at, last), Math.max(at, last) + 1).map((scene) => scene.id);
    if (isRange && last >= 0) setTicked([...new Set([...chosen, ...range])]);
    else setTicked(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  }
  async function split(): Promise<void> {
    const added = await edit(() =>
      json(flightsApi[':id'].split.$post({ param: { id: `${flight.id}` }, json: { sceneIds: chosen } })),
    );
    if (added) chooseFlight(added.id);
  }

  return (
    <Box p="md" style={{ overflowY: 'auto' }}>
      <Group mb="xs" gap="sm">
        <Button
          variant="default"
          disabled={chosen.length === 0 || chosen.length === scenes.length}
          onClick={split}
        >
          Split off {chosen.length ? counted(chosen.length, 'scene') : 'scenes'}
        </Button>
        <Text size="xs" c="dimmed">
          Tick the scenes that were another outing. Shift-click ticks a run of them.
        </Text>
      </Group>
      <Table aria-label="Scenes of the flight" fz={13} verticalSpacing={4}>
        <Table.Thead>
          <Table.Tr>
            {['Scene', 'Taken', 'Targets'].map((title) => (
              <Table.Th key={title}>{title}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {scenes.map(({ id, name, capturedAt, targetCount }, at) => (
            <Table.Tr key={id}>
              <Table.Td>
                <Group gap="xs" wrap="nowrap">
                  <Checkbox
                    size="xs"
                    aria-label={`Tick ${name}`}
                    checked={chosen.includes(id)}
                    onChange={({ nativeEvent }) => tick(at, (nativeEvent as MouseEvent).shiftKey)}
                  />
                  <Anchor component="button" inherit c="inherit" ta="left" onClick={() => reviewScene(id)}>
                    {name}
                  </Anchor>
                </Group>
              </Table.Td>
              <Table.Td>{capturedAt?.replace('T', ' ').slice(0, 19) ?? 'Not known'}</Table.Td>
              <Table.Td>{targetCount}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}
