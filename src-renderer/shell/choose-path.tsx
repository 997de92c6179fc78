import { Button, Group, Modal, ScrollArea, Text, TextInput, UnstyledButton } from '@mantine/core';
import { IconArrowUp, IconFile, IconFolder } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { create } from 'zustand';
import type { DesktopBridge, PathRequest } from '#main/shared/desktop-bridge';
import { portableName } from '#main/shared/file-names';
import { engine, json } from './api';
import { IconButton } from './layout';

export const desktop: DesktopBridge | undefined = (window as { desktop?: DesktopBridge }).desktop;

interface Asked extends PathRequest {
  answer(path: string | null): void;
}

const files = engine.files;
const useAsked = create<{ asked: Asked | null }>(() => ({ asked: null }));
/** Opening and saving each have their own, so that a result is not offered on the camera's card. */
const lastFolders = { open: '', save: '' };

/** Asks for a path with the system's dialog, or in a browser with our own. Null if the user cancels. */
export function choosePath(wanted: PathRequest): Promise<string | null> {
  const request = wanted.name ? { ...wanted, name: portableName(wanted.name) } : wanted;
  return (
    desktop?.choosePath(request) ??
    new Promise((answer) => useAsked.setState({ asked: { ...request, answer } }))
  );
}

function Chooser({ title, kind, extensions, name: offered = '', answer }: Asked): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const [name, setName] = useState(offered);
  const purpose = kind === 'new' ? 'save' : 'open';
  const path = typed ?? lastFolders[purpose];
  const { data, isPlaceholderData } = useQuery({
    queryKey: ['files', path],
    queryFn: () => json(files.$get({ query: { path } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const finish = (chosen: string | null): void => {
    if (data) lastFolders[purpose] = data.folder;
    useAsked.setState({ asked: null });
    answer(chosen);
  };
  const isShown = (entry: { name: string; isFolder: boolean }): boolean =>
    entry.isFolder ||
    !extensions ||
    extensions.some((extension) => entry.name.toLowerCase().endsWith(`.${extension}`));
  const replaces = kind === 'new' && data?.entries.some((entry) => entry.name === name && !entry.isFolder);
  const isReady =
    data?.exists &&
    !isPlaceholderData &&
    (kind !== 'new' || (name.trim() !== '' && data.path === data.folder));

  return (
    <Modal opened onClose={() => finish(null)} title={title} size="lg" zIndex={250}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) finish(kind === 'new' ? `${data.path}/${name.trim()}` : data.path);
        }}
      >
        <Group gap={6}>
          <IconButton label="Up one folder" icon={IconArrowUp} onClick={() => setTyped(data?.parent ?? '')} />
          <TextInput
            flex={1}
            aria-label="Path"
            data-autofocus
            value={typed ?? data?.path ?? ''}
            onChange={(event) => setTyped(event.target.value)}
          />
        </Group>
        <ScrollArea h={300} my="xs">
          {data?.entries.filter(isShown).map((entry) => (
            <UnstyledButton
              key={entry.path}
              className="row"
              aria-current={entry.path === data.path}
              onClick={() => setTyped(entry.path)}
            >
              {entry.isFolder ? (
                <IconFolder size={16} color="var(--mantine-color-yellow-6)" />
              ) : (
                <IconFile size={16} />
              )}
              {entry.name}
            </UnstyledButton>
          ))}
          {data?.entries.length === 0 && (
            <Text c="dimmed" p="xs">
              Nothing here.
            </Text>
          )}
          {!!data?.notShown && (
            <Text c="dimmed" p="xs">
              {data.notShown} more. Type the start of a name to find it.
            </Text>
          )}
        </ScrollArea>
        <Group justify="flex-end" gap="xs">
          {kind === 'new' && (
            <TextInput
              flex={1}
              aria-label="Name"
              placeholder="Name"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          )}
          <Button variant="default" onClick={() => finish(null)}>
            Cancel
          </Button>
          <Button type="submit" disabled={!isReady} color={replaces ? 'red' : undefined}>
            {replaces ? 'Replace' : 'Choose'}
          </Button>
        </Group>
      </form>
    </Modal>
  );
}

export function PathChooser(): ReactElement | null {
  const asked = useAsked((state) => state.asked);
  return asked && <Chooser {...asked} />;
}
