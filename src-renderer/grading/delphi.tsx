import { Button, Group, Modal, ScrollArea, Text, TextInput } from '@mantine/core';
import { useListState } from '@mantine/hooks';
import { IconArrowDown, IconArrowUp, IconX } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import type { Pairing } from '#main/shared/grading/comparison';
import { INDICATORS } from '#main/shared/grading/grade';
import { act, json } from '../shell/api';
import { IconButton } from '../shell/layout';
import { comparisonApi, gradesApi } from './state';

const labelOf = ({ target, background }: Pairing): string => `${target} on ${background}`;

/** The simulated Delphi step: the user orders the pairings, and the weights that agree best are found. */
export function Delphi({ pairings, onClose }: { pairings: Pairing[]; onClose(): void }): ReactElement {
  const [order, list] = useListState(pairings);
  const [name, setName] = useState('');
  const bestFirst = order.map(({ indicators }) => indicators);
  const { data, isPlaceholderData } = useQuery({
    queryKey: ['delphi', bestFirst],
    queryFn: () => json(comparisonApi.delphi.$post({ json: { bestFirst } })),
    placeholderData: keepPreviousData,
  });
  const save = (weights: number[]): Promise<unknown> =>
    act(async () => {
      await gradesApi.weights.$post({ json: { name, weights } });
      await gradesApi.weights.chosen.$put({ json: { name } });
      onClose();
    });
  return (
    <Modal opened onClose={onClose} title="Find weights from your own order" size="lg">
      <Text c="dimmed" mb="xs">
        Put the pairings in the order that you know to be right, best hidden first. Drop any that you are
        unsure of.
      </Text>
      <ScrollArea.Autosize mah={340}>
        {order.map((pairing, from) => (
          <Group key={labelOf(pairing)} gap={4} mb={3} wrap="nowrap">
            <Text w={28} c="dimmed">
              {from + 1}
            </Text>
            <Text flex={1} truncate>
              {labelOf(pairing)}
            </Text>
            <IconButton
              label={`Move ${labelOf(pairing)} up`}
              icon={IconArrowUp}
              disabled={from === 0}
              onClick={() => list.reorder({ from, to: from - 1 })}
            />
            <IconButton
              label={`Move ${labelOf(pairing)} down`}
              icon={IconArrowDown}
              disabled={from === order.length - 1}
              onClick={() => list.reorder({ from, to: from + 1 })}
            />
            <IconButton
              label={`Drop ${labelOf(pairing)}`}
              icon={IconX}
              disabled={order.length <= 2}
              onClick={() => list.remove(from)}
            />
          </Group>
        ))}
      </ScrollArea.Autosize>
      <Text my="sm" mih={44}>
        {data && (
          <>
            <b>{data.weights.map((weight, at) => `${INDICATORS[at]} ${weight}`).join(', ')}.</b> These put{' '}
            {Math.round(100 * data.agreement)} % of pairs in your order.
          </>
        )}
      </Text>
      <Group gap="xs">
        <TextInput
          flex={1}
          aria-label="Name of the weight set"
          placeholder="A name for these weights"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button
          disabled={!data || isPlaceholderData || !name.trim()}
          onClick={() => data && save(data.weights)}
        >
          Save and use
        </Button>
      </Group>
    </Modal>
  );
}
