import { Autocomplete, Button, Group, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { counted } from '#main/shared/wording';
import { edit } from '../shell/undo';
import type { Row } from './grade-columns';
import { markObjects } from './object-marks';
import { gradesApi } from './state';

export function LinkBar({
  chosen,
  names,
  onDone,
}: {
  chosen: Row[];
  names: string[];
  onDone(): void;
}): ReactElement {
  const [name, setName] = useState('');
  const link = (asset: string | null): Promise<void> =>
    edit(() => gradesApi.links.$post({ json: chosen.map(({ targetId }) => ({ targetId, asset })) })).then(
      onDone,
    );
  if (chosen.length === 0)
    return (
      <Text size="xs" c="dimmed">
        Tick views to link and name them as one object, or to mark them as ours.
      </Text>
    );
  return (
    <Group gap={6} wrap="nowrap">
      <Autocomplete
        aria-label="Object’s name"
        placeholder="Object’s name"
        data={names}
        limit={20}
        value={name}
        onChange={setName}
      />
      <Button disabled={!name.trim()} onClick={() => link(name)}>
        Link {counted(chosen.length, 'view')}
      </Button>
      <Button
        variant="default"
        disabled={chosen.every(({ linkedTo }) => linkedTo === null)}
        title="Takes back a name. To part views that joined by themselves, link each under a name of its own."
        onClick={() => link(null)}
      >
        Unlink
      </Button>
      <Button
        variant="default"
        onClick={() =>
          markObjects([...new Set(chosen.map(({ asset }) => asset))], { isOwn: true }).then(onDone)
        }
      >
        Mark as ours
      </Button>
    </Group>
  );
}
