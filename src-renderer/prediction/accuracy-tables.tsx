import { Group, isLightColor, SegmentedControl, SimpleGrid, Table } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { RAMPS } from '#main/shared/colour-ramps';
import { type Evaluation, KIND_NAMES, type ModelScore, percent } from '#main/shared/prediction/prediction';
import { RampLegend } from '../map/legends';
import { Section } from '../shell/layout';

const TABLES = {
  Accuracy: 'accuracy',
  'Gain over static': 'overStatic',
  'Gain over general': 'overGeneral',
} as const;
type TableName = keyof typeof TABLES;
const HINT =
  'Row r, column c: how often the first r predicted bands are all among the best c. Point at a cell for its 95 % interval.';

function HeatMap({ score, name }: { score: ModelScore; name: TableName }): ReactElement | null {
  const table = score[TABLES[name]];
  if (!table) return null;
  const places = [...table.keys()];
  const cell = (row: number, column: number): ReactElement => {
    const value = table[row][column];
    if (value === null) return <Table.Td key={column} />;
    const colour = name === 'Accuracy' ? RAMPS.viridis(value) : RAMPS.diverging(Math.min(1, (value + 1) / 2));
    const interval = `Accuracy ${percent(score.low[row]?.[column] ?? null)} to ${percent(score.high[row]?.[column] ?? null)}`;
    return (
      <Table.Td key={column} bg={colour} c={isLightColor(colour) ? 'black' : 'white'} title={interval}>
        {Math.round(100 * value)}
      </Table.Td>
    );
  };
  return (
    <Table
      layout="fixed"
      ta="center"
      fz="xs"
      horizontalSpacing={0}
      verticalSpacing={3}
      withRowBorders={false}
      captionSide="top"
    >
      <Table.Caption mb={0}>{KIND_NAMES[score.kind]}</Table.Caption>
      <Table.Tbody>
        <Table.Tr>
          <Table.Td />
          {places.map((column) => (
            <Table.Th key={column} scope="col" ta="center">
              {column + 1}
            </Table.Th>
          ))}
        </Table.Tr>
        {places.map((row) => (
          <Table.Tr key={row}>
            <Table.Th scope="row" ta="center">
              {row + 1}
            </Table.Th>
            {places.map((column) => cell(row, column))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

/** The paper's Tables 5, 6 and 7. */
export function AccuracyTables({ evaluation: { models } }: { evaluation: Evaluation }): ReactElement {
  const [name, setName] = useState<TableName>('Accuracy');
  const names = (Object.keys(TABLES) as TableName[]).filter((table) => models[0][TABLES[table]]);
  return (
    <Section
      title="Accuracy matrices"
      hint={HINT}
      action={
        <SegmentedControl
          size="xs"
          data={names}
          value={name}
          onChange={(chosen) => setName(chosen as TableName)}
        />
      }
    >
      <SimpleGrid type="container" cols={{ base: 3, '900px': models.length }}>
        {models.map((score) => (
          <HeatMap key={score.kind} score={score} name={name} />
        ))}
      </SimpleGrid>
      <Group justify="flex-end" mt={6}>
        <RampLegend
          title={`${name}, %`}
          ramp={name === 'Accuracy' ? 'viridis' : 'diverging'}
          range={[name === 'Accuracy' ? 0 : -100, 100]}
          clipped="neither"
        />
      </Group>
    </Section>
  );
}
