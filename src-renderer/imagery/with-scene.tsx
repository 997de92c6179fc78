import { Box, Button, Group } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { act } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { chooseImagery } from '../shell/import';
import { JobProgress, useJobs } from '../shell/jobs';
import { Empty, Waiting, Workspace } from '../shell/layout';
import { Gallery } from './gallery';
import {
  NO_FILTER,
  type OpenScene,
  scenesApi,
  useCurrentScene,
  useCurrentSceneId,
  useSceneFilter,
  useScenes,
  useShownScenes,
} from './scenes';

/** What a screen shows while the project has no scenes. */
export function NoScenes(): ReactElement {
  const arriving = useJobs().find((job) => job.state === 'running');
  if (arriving)
    return (
      <Box w={380} mx="auto" pt="35vh">
        <JobProgress job={arriving} />
      </Box>
    );
  return (
    <Empty
      title="No imagery yet"
      next="Import a folder of captures, an orthophoto or a cube. Labels beside the imagery come in with it."
    >
      <Button size="sm" onClick={() => chooseImagery()}>
        Import a folder
      </Button>
    </Empty>
  );
}

/** The gallery, and beside it `children`, or the reason that no scene is shown. */
export function WithGallery({ children }: { children: ReactNode }): ReactElement {
  const { data: scenes } = useScenes();
  const shown = useShownScenes();
  if (!scenes) return <Waiting />;
  if (scenes.length === 0) return <NoScenes />;
  return (
    <Workspace left={<Gallery />}>
      {shown.length > 0 ? (
        children
      ) : (
        <Empty title="No scene matches" next="Change the search or the filters.">
          <Button onClick={() => useSceneFilter.setState(NO_FILTER)}>Show all</Button>
        </Empty>
      )}
    </Workspace>
  );
}

interface SceneProps {
  children(scene: OpenScene): ReactNode;
}

/** `children` for the current scene, or the reason that it cannot be opened. */
export function CurrentScene({ children }: SceneProps): ReactNode {
  const { data: scene, error } = useCurrentScene();
  const param = { id: String(useCurrentSceneId()) };
  async function relink(): Promise<void> {
    const path = await choosePath({ title: 'Choose the folder that the flight is in now', kind: 'folder' });
    if (path) await act(() => scenesApi[':id'].relink.$post({ param, json: { path } }));
  }
  if (!error) return scene ? children(scene) : <Waiting />;
  return (
    <Empty title="This scene cannot be opened" next={error.message}>
      <Group gap="xs">
        <Button onClick={relink}>Find its files…</Button>
        <Button variant="default" onClick={() => act(() => scenesApi[':id'].import.$post({ param }))}>
          Import it again
        </Button>
      </Group>
    </Empty>
  );
}

export function WithScene({ children }: SceneProps): ReactElement {
  return (
    <WithGallery>
      <CurrentScene>{children}</CurrentScene>
    </WithGallery>
  );
}
