import { Button, Menu } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import type { SceneSummary } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import { act } from '../shell/api';
import { ConfirmRemoval } from '../shell/confirm-removal';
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
      <ConfirmRemoval
        opened={chosen.length > 0}
        what={counted(chosen.length, 'scene')}
        onKeep={() => setChosen([])}
        onRemove={remove}
      >
        The imagery stays on disk. The project loses {counted(targets, 'marked target')}, until you undo this
        or import the imagery again.
      </ConfirmRemoval>
    </>
  );
}
