import { Button, Group, Modal, SegmentedControl, Table, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { bestHiddenFirst, type Comparison, type Ranking } from '#main/shared/grading/comparison';
import { LETTERS } from '#main/shared/grading/grade';
import { Delphi } from './delphi';
import { GradeBadge } from './grade-badge';

const QUESTIONS = [
  { value: 'target', label: 'Best target here' },
  { value: 'background', label: 'Best ground for it' },
];
const fixed = (value: number | null): string => value?.toFixed(3) ?? '–';

interface RankingProps {
  ranking: Ranking;
  /** What the rows are. */
  side: 'target' | 'background';
  withMatrices?: boolean;
}

function RankingTable({ ranking, side, withMatrices }: RankingProps): ReactElement {
  const extra = withMatrices
    ? ['Measure', 'Coeff.', 'SAC', 'SDC', 'ASC', 'STF', ...LETTERS.map((letter) => `σ ${letter}`)]
    : [];
  return (
    <Table mb="xs" layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={withMatrices ? 150 : '38%'}>
            {side === 'target' ? 'On' : 'For'} {ranking.subject}
          </Table.Th>
          <Table.Th w={96}>Grade there</Table.Th>
          {['Paper', ...extra].map((label) => (
            <Table.Th key={label} ta="right" px={2}>
              {label}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {ranking.rows.map((row) => (
          <Table.Tr key={row[side]}>
            <Table.Td>{row[side]}</Table.Td>
            <Table.Td>
              <GradeBadge letter={row.grade} />
            </Table.Td>
            <Table.Td ta="right" px={2}>
              {row.greyClass}, no. {row.paperRank}
            </Table.Td>
            {[
              ...[
                ...(withMatrices ? [row.measure, row.coefficient, ...row.normalised, ...row.decision] : []),
              ].entries(),
            ].map(([column, value]) => (
              <Table.Td key={column} ta="right" px={2}>
                {fixed(value)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function Rankings({ comparison }: { comparison: Comparison }): ReactElement {
  const [side, setSide] = useState<RankingProps['side']>('target');
  const [dialog, setDialog] = useState<'matrices' | 'delphi' | null>(null);
  const rankings = side === 'target' ? comparison.byBackground : comparison.byTarget;
  const pairings = rankings.flatMap(({ rows }) => rows).sort(bestHiddenFirst);
  const tables = (withMatrices: boolean): ReactElement[] =>
    rankings.map((ranking) => (
      <RankingTable key={ranking.subject} ranking={ranking} side={side} withMatrices={withMatrices} />
    ));
  return (
    <>
      <SegmentedControl
        fullWidth
        aria-label="Question"
        data={QUESTIONS}
        value={side}
        onChange={(value) => setSide(value as RankingProps['side'])}
      />
      <Text size="xs" c="dimmed" my={6}>
        Best hidden first, by the grade that the target would earn there. Beside it are the paper’s class and
        rank, which leave out brightness and heat, and are relative to the others in the table: even a poor
        target can be an A. Weights: {comparison.weights}.
      </Text>
      {tables(false)}
      <Group grow gap={6}>
        <Button variant="default" onClick={() => setDialog('matrices')}>
          Matrices…
        </Button>
        <Button variant="default" disabled={pairings.length < 2} onClick={() => setDialog('delphi')}>
          Find weights…
        </Button>
      </Group>
      <Modal
        opened={dialog === 'matrices'}
        onClose={() => setDialog(null)}
        title="Normalised indicators and decision matrices (relative)"
        size={1150}
      >
        {tables(true)}
      </Modal>
      {dialog === 'delphi' && <Delphi pairings={pairings} onClose={() => setDialog(null)} />}
    </>
  );
}
