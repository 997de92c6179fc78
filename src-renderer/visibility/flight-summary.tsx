import { Group, isLightColor, Modal, Select, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';

import { RAMPS } from '#main/shared/colour-ramps';
import { meanPerBand, type PerBand, rankBands } from '#main/shared/visibility/visibility';
import { counted, formatTvi } from '#main/shared/wording';
import { useScenes } from '../imagery/scenes';
import { RampLegend } from '../map/legends';
import { json } from '../shell/api';
import { Loaded } from '../shell/layout';
import { TVI_NAMES, useReview, visibilityApi } from './state';
import { TviKindControl } from './tvi-kind';

/** A cube's best bands are all that fit. */
const MAX_COLUMNS = 12;

interface Row {
  className: string;
  targetCount: number;
  values: PerBand;
}

function HeatTable({
  rows,
  labels,
  title,
}: {
  rows: Row[];
  /** Of every band, by its name. */
  labels: Map<string, string>;
  title: string;
}): ReactElement {
  const allBands = [...labels.keys()];
  const best = rankBands(
    meanPerBand(
      rows.map(({ values }) => values),
      allBands,
    ),
  ).slice(0, MAX_COLUMNS);
  const bands = allBands.filter((band) => best.includes(band));
  const highest = Math.max(...rows.flatMap(({ values }) => bands.map((band) => values[band] ?? 0)));
  return (
    <>
      <Table verticalSpacing={7} mb="sm">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Class</Table.Th>
            <Table.Th ta="right">Targets</Table.Th>
            {bands.map((band) => (
              <Table.Th key={band} ta="center">
                {labels.get(band)}
              </Table.Th>
            ))}
            <Table.Th>Best band</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(({ className, targetCount, values }) => (
            <Table.Tr key={className}>
              <Table.Th scope="row">{className}</Table.Th>
              <Table.Td ta="right">{targetCount}</Table.Td>
              {bands.map((band) => {
                const colour = RAMPS.viridis((values[band] ?? 0) / (highest || 1));
                return (
                  <Table.Td key={band} ta="center" bg={colour} c={isLightColor(colour) ? 'black' : 'white'}>
                    {formatTvi(values[band])}
                  </Table.Td>
                );
              })}
              <Table.Td fw={600}>
                {labels.get(rankBands(values).find((band) => values[band] !== null) ?? '') ?? '–'}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Group justify="flex-end">
        <RampLegend title={title} ramp="viridis" range={[0, highest]} clipped="neither" />
      </Group>
    </>
  );
}

/** The mean TVI of each target class in each band, over one flight or all. */
export function FlightSummary({ flight: first, onClose }: { flight: string; onClose(): void }): ReactElement {
  const { data: scenes = [] } = useScenes();
  const tviKind = useReview((state) => state.tviKind);
  const [flight, setFlight] = useState<string | null>(first);
  const sceneIds = scenes
    .filter((scene) => scene.targetCount > 0 && (flight ?? scene.flight) === scene.flight)
    .map(({ id }) => id);
  const summary = useQuery({
    queryKey: ['flight-summary', sceneIds],
    queryFn: ({ signal }) => json(visibilityApi.summary.$post({ json: { sceneIds } }, { init: { signal } })),
  });
  return (
    <Modal opened onClose={onClose} title="Flight summary" size={900}>
      <Group mb="sm">
        <Select
          aria-label="Flight"
          w={260}
          placeholder="All flights"
          clearable
          clearButtonProps={{ 'aria-label': 'All flights' }}
          data={[...new Set(scenes.map((scene) => scene.flight))]}
          value={flight}
          onChange={setFlight}
        />
        <TviKindControl />
        <Text size="xs" c="dimmed">
          {counted(sceneIds.length, 'scene')} with targets
        </Text>
      </Group>
      <Loaded query={summary}>
        {({ labels, classes }) =>
          classes.length === 0 ? (
            <Text c="dimmed">
              No targets are marked in this flight. Mark some, or import it with its labels.
            </Text>
          ) : (
            <HeatTable
              rows={classes.map((row) => ({ ...row, values: row[tviKind] }))}
              labels={new Map(labels)}
              title={`Mean ${TVI_NAMES[tviKind]}`}
            />
          )
        }
      </Loaded>
    </Modal>
  );
}
