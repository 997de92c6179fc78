import { Accordion, ActionIcon, Box, SimpleGrid, Table, Text, Title, UnstyledButton } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { type ReactElement, useMemo } from 'react';
import { channelCurveChart } from '#main/shared/sensor/charts';
import {
  accuracyRows,
  formatAccuracy,
  type Judgement,
  methodOf,
  SELECTION_METHODS,
} from '#main/shared/sensor/sensor';
import { counted } from '#main/shared/wording';
import { Chart } from '../charts/chart';
import { edit } from '../shell/undo';
import { type SavedDesign, sensorApi } from './state';

export function Accuracies({
  judgement,
  classCount,
}: {
  judgement: Judgement;
  classCount: number;
}): ReactElement {
  const curve = useMemo(() => channelCurveChart(judgement), [judgement]);
  const { contenders, settings, enough } = judgement;
  const grid = {
    head: ['Setting', ...contenders.map(({ label }) => label)],
    body: settings.map((setting, at) => [
      setting,
      ...contenders.map(({ bySetting }) => formatAccuracy(bySetting[at])),
    ]),
  };
  return (
    <>
      <SimpleGrid type="container" cols={{ base: 1, '640px': 2 }} spacing="lg">
        <Chart label="Accuracy against the number of channels" option={curve} height="max(220px, 28vh)" />
        <div>
          <Table
            aria-label="Accuracy"
            data={{
              head: ['Chosen by', 'Accuracy', 'Balanced'],
              body: accuracyRows(judgement, classCount),
            }}
          />
          <Text size="xs" mt={8}>
            <b>{counted(enough, 'channel')}</b> would do as well as the best.
          </Text>
          <Text size="xs" c="dimmed" mt={4}>
            Mean ± spread over five folds, with channels chosen again inside each. A difference smaller than
            the spread may be chance.
          </Text>
        </div>
      </SimpleGrid>
      <Accordion
        order={3}
        chevronPosition="left"
        styles={{ label: { padding: '6px 0', fontSize: 12 }, control: { padding: 0 } }}
      >
        <Accordion.Item value="grid">
          <Accordion.Control>
            Accuracy at each setting of the classifier (* the solver’s cap was hit)
          </Accordion.Control>
          <Accordion.Panel>
            <Table data={grid} />
          </Accordion.Panel>
        </Accordion.Item>
      </Accordion>
    </>
  );
}

/** A library's designs side by side. */
export function DesignTable({
  designs,
  current,
  onChoose,
}: {
  designs: SavedDesign[];
  current: SavedDesign;
  onChoose(id: number): void;
}): ReactElement {
  return (
    <Box>
      <Title order={2} fz={13} fw={600} mb={4}>
        Designs for this library
      </Title>
      <Table highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            {['Design', 'Channels, most important first', 'Cost', 'Accuracy', 'Equidistant', 'Delete'].map(
              (label) => (
                <Table.Th key={label}>{label}</Table.Th>
              ),
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {designs.map(({ id, channels, judgement }, at) => (
            <Table.Tr key={id} bg={id === current.id ? 'var(--selected)' : undefined}>
              <Table.Td>
                <UnstyledButton fz="xs" td="underline" onClick={() => onChoose(id)}>
                  {designs.length - at}. {SELECTION_METHODS[methodOf(designs[at])]}
                </UnstyledButton>
              </Table.Td>
              <Table.Td>{channels.map(({ name }) => name.replace(/ nm$/, '')).join(', ')}</Table.Td>
              <Table.Td>{Number(channels.reduce((sum, { cost }) => sum + cost, 0).toPrecision(6))}</Table.Td>
              {[0, 1].map((row) => (
                <Table.Td key={row} style={{ whiteSpace: 'nowrap' }}>
                  {judgement ? formatAccuracy(judgement.contenders[row].accuracy) : '–'}
                </Table.Td>
              ))}
              <Table.Td>
                <ActionIcon
                  variant="subtle"
                  color="gray"
                  size="sm"
                  aria-label={`Delete design ${designs.length - at}`}
                  onClick={() => edit(() => sensorApi.designs[':id'].$delete({ param: { id: `${id}` } }))}
                >
                  <IconTrash size={14} />
                </ActionIcon>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}
