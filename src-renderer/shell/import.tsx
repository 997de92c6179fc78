import { Button, Menu } from '@mantine/core';
import { IconFile, IconFolder, IconPlus } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { scenesApi } from '../imagery/scenes';
import { choosePath, desktop } from './choose-path';
import { bringIn } from './project';
import { showScreen } from './screens';

async function importPath(path: string): Promise<void> {
  if (await bringIn(() => scenesApi.import.$post({ json: { path } }))) showScreen('visibility');
}

export async function chooseImagery(kind: 'folder' | 'file' = 'folder'): Promise<void> {
  const path = await choosePath({
    title: kind === 'folder' ? 'Import a folder of imagery' : 'Import a raster file',
    kind,
  });
  if (path) await importPath(path);
}

/** A browser never tells a page where a dropped file lies, so only the desktop can import one. */
export function importDropped(event: DragEvent): void {
  event.preventDefault();
  for (const file of event.dataTransfer?.files ?? [])
    if (desktop) void importPath(desktop.pathOfDropped(file));
}

export function ImportButton(): ReactElement {
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button leftSection={<IconPlus size={16} />} flex="none" aria-label="Import" data-may-shrink>
          Import
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconFolder size={16} />} onClick={() => chooseImagery('folder')}>
          Folder of captures or bands…
        </Menu.Item>
        <Menu.Item leftSection={<IconFile size={16} />} onClick={() => chooseImagery('file')}>
          Single raster file…
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
