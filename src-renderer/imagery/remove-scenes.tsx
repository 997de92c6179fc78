import { Button, Group, Menu, Modal, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import type { SceneSummary } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import { act } from '../shell/api';
import { scenesApi } from './scenes';

export function RemoveScenes({
  shown,
  currentId,
}: {
  shown: SceneSummary[];
  currentId?: number;
}): ReactElement {
  const [chosen, setChosen] = useState<SceneSummary[]>([]);
  const targets = chosen.reduce((sum, scene) => sum + scene.targetCount, 0);
  const remove = async (): Promise<void> => {
    await act(() => scenesApi.remove.$post({ json: { sceneIds: chosen.map(({ id }) => id) } }));
    setChosen([]);
  };
  return (
    <>
      <Menu position="top-end" shadow="md">
        <Menu.Target>
          <Button variant="subtle" color="gray" size="compact-xs" fw={400} disabled={shown.length === 0}>
            Remove…
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setChosen(shown.filter(({ id }) => id === currentId))}>
            This scene
          </Menu.Item>
          <Menu.Item onClick={() => setChosen(shown)}>All {shown.length} shown</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Modal
        opened={chosen.length > 0}
        onClose={() => setChosen([])}
        title={`Remove ${counted(chosen.length, 'scene')}?`}
      >
        <Text>
          The imagery stays on disk. The project loses {counted(targets, 'marked target')}, until you undo
          this or import the imagery again.
        </Text>
        <Group justify="flex-end" mt="md" gap="xs">
          <Button variant="default" onClick={() => setChosen([])}>
            Keep
          </Button>
          <Button color="red" onClick={remove}>
            Remove
          </Button>
        </Group>
      </Modal>
    </>
  );
}
