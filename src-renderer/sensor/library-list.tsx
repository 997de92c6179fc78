import { Button, Checkbox, Menu, Modal, Stack, Text, TextInput, UnstyledButton } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { counted } from '#main/shared/wording';
import { useShownScenes } from '../imagery/scenes';
import { act } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { ConfirmRemoval } from '../shell/confirm-removal';
import { Section } from '../shell/layout';
import { bringIn } from '../shell/project';
import { chooseLibrary, sensorApi, useLibraries } from './state';

const TABLES = ['csv', 'tsv', 'txt'];

async function importLibrary(kind: 'file' | 'folder', withLabels: boolean = false): Promise<void> {
  const path = await choosePath({
    title: 'Import a spectral library',
    kind,
    extensions: kind === 'file' ? [...TABLES, 'sli', 'hdr'] : undefined,
  });
  const labels =
    path && withLabels
      ? await choosePath({ title: 'Choose its table of labels', kind: 'file', extensions: TABLES })
      : undefined;
  if (!path || labels === null) return;
  await bringIn(() => sensorApi.libraries.$post({ json: { path, labels } }));
  chooseLibrary(null);
}

function Collect({ onClose }: { onClose(): void }): ReactElement {
  const scenes = useShownScenes().filter(({ targetCount }) => targetCount > 0);
  const [name, setName] = useState(scenes[0]?.flight ?? '');
  const [withRings, setWithRings] = useState(true);
  async function collect(): Promise<void> {
    await act(() =>
      sensorApi.collect.$post({ json: { name, withRings, sceneIds: scenes.map(({ id }) => id) } }),
    );
    chooseLibrary(null);
    onClose();
  }
  return (
    <Modal opened onClose={onClose} title="Collect spectra from marked regions">
      <Stack gap="sm">
        <Text>
          From the {counted(scenes.length, 'marked scene')} that the gallery shows. To take fewer, filter the
          gallery on the Review screen. Previews of designs are left out.
        </Text>
        <TextInput label="Name" value={name} onChange={(event) => setName(event.target.value)} />
        <Checkbox
          label="Add the ground around each region, as the class “surroundings”"
          checked={withRings}
          onChange={(event) => setWithRings(event.target.checked)}
        />
        <Button disabled={!scenes.length || !name.trim()} onClick={collect}>
          Collect
        </Button>
      </Stack>
    </Modal>
  );
}

export function AddLibrary(): ReactElement {
  const [isCollecting, setIsCollecting] = useState(false);
  return (
    <>
      <Menu position="bottom-start" shadow="md">
        <Menu.Target>
          <Button variant="default">Add a library</Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => importLibrary('file')}>From a file…</Menu.Item>
          <Menu.Item onClick={() => importLibrary('file', true)}>
            From a file, with labels in another…
          </Menu.Item>
          <Menu.Item onClick={() => importLibrary('folder')}>From a folder of ECOSTRESS files…</Menu.Item>
          <Menu.Item onClick={() => setIsCollecting(true)}>From marked regions…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {isCollecting && <Collect onClose={() => setIsCollecting(false)} />}
    </>
  );
}

export function LibraryList({ current }: { current: { id: number; name: string } }): ReactElement {
  const { data: libraries = [] } = useLibraries();
  const [isRemoving, setIsRemoving] = useState(false);
  async function remove(): Promise<void> {
    setIsRemoving(false);
    await act(() => sensorApi.libraries[':id'].$delete({ param: { id: `${current.id}` } }));
  }
  return (
    <Section title="Libraries" action={<AddLibrary />}>
      {libraries.map(({ id, name, spectrumCount }) => (
        <UnstyledButton
          key={id}
          className="row"
          aria-current={id === current.id}
          onClick={() => chooseLibrary(id)}
        >
          <Text inherit flex={1} fw={550} truncate>
            {name}
          </Text>
          {spectrumCount.toLocaleString('en')}
        </UnstyledButton>
      ))}
      <Button
        variant="subtle"
        color="gray"
        size="compact-xs"
        fw={400}
        mt={4}
        onClick={() => setIsRemoving(true)}
      >
        Remove…
      </Button>
      <ConfirmRemoval
        opened={isRemoving}
        what={current.name}
        onKeep={() => setIsRemoving(false)}
        onRemove={remove}
      >
        Its designs go with it, and Undo brings both back. Its file stays on disk.
      </ConfirmRemoval>
    </Section>
  );
}
