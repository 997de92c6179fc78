import { Badge, Button, Group, Modal, ScrollArea, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import {
  type Decision,
  type Finding,
  MERGED_FORMATS,
  type MergedFinding,
  placeInWords,
  type Standing,
  VERDICT_WORDS,
} from '#main/shared/findings/findings';
import { significant } from '#main/shared/wording';
import { engine, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { edit } from '../shell/undo';

const api = engine.findings;
const NONE: MergedFinding[] = [];
/** More rows than this are slow to draw, and those that need a decision come first. */
const MOST_ROWS = 300;

/** In the order in which they are listed. */
const STANDINGS: Record<Standing, { label: string; colour: string }> = {
  disputed: { label: 'To decide', colour: 'orange' },
  new: { label: 'New to us', colour: 'blue' },
  taken: { label: 'Theirs taken', colour: 'gray' },
  agreed: { label: 'Agreed', colour: 'gray' },
  overruled: { label: 'Overruled', colour: 'gray' },
  idle: { label: 'No effect', colour: 'gray' },
};
const ORDER = Object.keys(STANDINGS);

export function useMerged(flightId: number): MergedFinding[] {
  const { data = NONE } = useQuery({
    queryKey: ['merged', flightId],
    queryFn: () => json(api.flights[':id'].merged.$get({ param: { id: `${flightId}` } })),
  });
  return data;
}

function Said({ verdict, className, note }: Pick<Finding, 'verdict' | 'className' | 'note'>): ReactElement {
  return (
    <>
      {verdict === 'confirmed' && className ? className : VERDICT_WORDS[verdict]}
      <Text size="xs" c="dimmed" lineClamp={3}>
        {note}
      </Text>
    </>
  );
}

interface RowProps {
  merged: MergedFinding;
  decide(decision: Decision): void;
  show(objectId: number): void;
}

function Row({ merged: { theirs, ours, distanceM, standing }, decide, show }: RowProps): ReactElement {
  const { label, colour } = STANDINGS[standing];
  const mayTake = standing === 'overruled' || (ours !== null && !['taken', 'agreed'].includes(standing));
  const button = (text: string, decision: Decision): ReactElement => (
    <Button variant="default" size="compact-xs" onClick={() => decide(decision)}>
      {text}
    </Button>
  );
  return (
    <Table.Tr>
      <Table.Td>
        {theirs.author}, no. {theirs.number}
        <Text size="xs" c="dimmed">
          {placeInWords(theirs)}
        </Text>
      </Table.Td>
      <Table.Td>
        <Said {...theirs} />
      </Table.Td>
      <Table.Td>{ours ? <Said {...ours} /> : 'No object there'}</Table.Td>
      <Table.Td>
        {ours && (
          <>
            <Button variant="subtle" size="compact-xs" onClick={() => show(ours.id)}>
              Show no. {ours.number}
            </Button>
            <Text size="xs" c="dimmed" pl={7}>
              {distanceM === null ? 'Same picture' : `${significant(distanceM, 2)} m away`}
            </Text>
          </>
        )}
      </Table.Td>
      <Table.Td>
        <Badge color={colour} variant="dot" tt="none">
          {label}
        </Badge>
      </Table.Td>
      <Table.Td>
        <Group gap={4}>
          {standing === 'disputed' && button('Keep ours', 'overruled')}
          {mayTake && button('Take theirs', 'taken')}
          {standing === 'new' && button('Leave out', 'overruled')}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

interface MergeProps {
  flightId: number;
  /** Selects one of our objects on the screen behind. */
  onShow(objectId: number): void;
}

/** Brings in another station's findings, and has each disagreement decided. */
export function MergeButton({ flightId, onShow }: MergeProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [outcome, setOutcome] = useState('');
  const merged = useMerged(flightId);
  const disputed = merged.filter(({ standing }) => standing === 'disputed').length;
  const rows = merged.toSorted((a, b) => ORDER.indexOf(a.standing) - ORDER.indexOf(b.standing));

  async function merge(): Promise<void> {
    const path = await choosePath({
      title: 'Findings of another station',
      kind: 'file',
      extensions: MERGED_FORMATS,
    });
    if (!path) return;
    const done = await edit(() =>
      json(api.flights[':id'].merged.$post({ param: { id: `${flightId}` }, json: { path } })),
    );
    setOutcome(done?.message ?? '');
  }
  function close(): void {
    setOpen(false);
    setOutcome('');
  }
  const decide = (id: number, decision: Decision): Promise<unknown> =>
    edit(() =>
      api.decisions[':flightId'][':id'].$put({
        param: { flightId: `${flightId}`, id: `${id}` },
        json: { decision },
      }),
    );

  return (
    <>
      <Button
        variant="default"
        flex="none"
        rightSection={
          disputed > 0 && (
            <Badge color="orange" c="black" size="sm" title="To decide">
              {disputed}
            </Badge>
          )
        }
        onClick={() => setOpen(true)}
      >
        Merge
      </Button>
      <Modal
        opened={isOpen}
        onClose={close}
        title="Findings of other stations"
        size={merged.length ? 960 : 'md'}
      >
        <Text c="dimmed" mb="xs">
          Findings are matched with this flight’s objects by their place. Those that are new to us go into our
          report under their author’s name, and you decide each disagreement.
        </Text>
        <Group mb="xs" wrap="nowrap">
          <Button flex="none" onClick={merge} data-autofocus>
            Merge a file…
          </Button>
          <Text role="status">{outcome}</Text>
        </Group>
        {merged.length > 0 && (
          <ScrollArea.Autosize mah="60vh">
            <Table stickyHeader style={{ overflowWrap: 'anywhere' }}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th w={190}>Finding</Table.Th>
                  <Table.Th>They say</Table.Th>
                  <Table.Th>We say</Table.Th>
                  <Table.Th w={120}>Our object</Table.Th>
                  <Table.Th w={130}>Standing</Table.Th>
                  <Table.Th w={185}>Decision</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {rows.slice(0, MOST_ROWS).map((row) => (
                  <Row
                    key={row.id}
                    merged={row}
                    decide={(decision) => decide(row.id, decision)}
                    show={(id) => {
                      close();
                      onShow(id);
                    }}
                  />
                ))}
              </Table.Tbody>
            </Table>
            {rows.length > MOST_ROWS && <Text c="dimmed">And {rows.length - MOST_ROWS} more.</Text>}
          </ScrollArea.Autosize>
        )}
      </Modal>
    </>
  );
}
