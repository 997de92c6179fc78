import { Button, Menu } from '@mantine/core';
import { IconFile, IconFolder, IconPlus } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { NO_FILTER, scenesApi, useSceneFilter } from '../imagery/scenes';
import { json, queryClient } from './api';
import { choosePath, desktop } from './choose-path';
import { jobEnd } from './jobs';
import { bringIn } from './project';
import { showScreen } from './screens';
import { selectScene, useSelection } from './session';

export async function importPath(path: string): Promise<void> {
  const wasSample = queryClient.getQueryData<{ isSample: boolean }>(['project'])?.isSample;
  const known = new Set(wasSample ? [] : (await json(scenesApi.$get())).map(({ id }) => id));
  const job = await bringIn(() => json(scenesApi.import.$post({ json: { path } })));
  if (!job) return;
  showScreen('visibility');
  const chosen = useSelection.getState().sceneId;
  // What came in is shown, unless the user has meanwhile chosen something.
  if ((await jobEnd(job))?.state !== 'done' || useSelection.getState().sceneId !== chosen) return;
  const fresh = (await json(scenesApi.$get())).filter(({ id, isPanel }) => !known.has(id) && !isPanel);
  const newest = fresh.reduce((last, scene) => (scene.id > last.id ? scene : last), fresh[0]);
  const first = fresh.find(({ flightId }) => flightId === newest.flightId);
  if (!first) return;
  useSceneFilter.setState(NO_FILTER);
  selectScene(first.id);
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
  for (const file of event.dataTransfer?.files ?? []) desktop?.openDropped(file);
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
