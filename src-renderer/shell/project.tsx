import { Badge, Button, Group, Menu, Text } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { type ReactElement, useState } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { ClassEditor } from '../targets/class-editor';
import { act, engine, json, queryClient, useShownProject } from './api';
import { choosePath } from './choose-path';
import { jobEnd } from './jobs';
import { Empty } from './layout';
import { showScreen } from './screens';
import { resetProjectStores, type Store } from './session';
import { useShortcuts } from './shortcuts';

const api = engine.project;

type ProjectFacts = InferResponseType<typeof api.$get>;

export function useProject(): UseQueryResult<ProjectFacts> {
  return useQuery({
    queryKey: ['project'],
    async queryFn() {
      const project = await json(api.$get());
      useShownProject.setState({ id: project.id });
      return project;
    },
  });
}

export const useSwitching: Store<boolean> = create(() => false);

/** Runs a request that opens another project. The screen is put away meanwhile, and nothing of the old one stays. */
async function switchProject<Result>(request: () => Promise<Result>): Promise<Result | undefined> {
  flushSync(() => useSwitching.setState(true, true));
  const result = await act(async () => {
    const answer = await request();
    useShownProject.setState({ id: null, isLeftBehind: false });
    resetProjectStores();
    await queryClient.resetQueries();
    return answer;
  });
  useSwitching.setState(false, true);
  return result;
}

/** Stands in for the screen once another window has opened a different project. */
export function LeftBehind(): ReactElement {
  const project = queryClient.getQueryData<ProjectFacts>(['project']);
  const goBack = (): Promise<void> => {
    useShownProject.setState({ id: null });
    return open(project?.folder ?? null);
  };
  return (
    <Empty
      title="Another window has opened a different project"
      next="Bandsight works on one project at a time. Nothing that you did here has reached the other."
    >
      <Group gap="xs">
        <Button onClick={goBack}>Go back to {project?.name}</Button>
        <Button variant="default" onClick={() => switchProject(async () => {})}>
          Show the other
        </Button>
      </Group>
    </Empty>
  );
}

/** Runs a request that brings in the user's data, for which the engine leaves the synthetic sample. */
export function bringIn<Result>(request: () => Promise<Result>): Promise<Result | undefined> {
  return queryClient.getQueryData<ProjectFacts>(['project'])?.isSample
    ? switchProject(request)
    : act(request);
}

export async function open(folder: string | null, create: boolean = false): Promise<void> {
  if (!folder) return;
  await switchProject(async () => {
    await api.open.$post({ json: { folder, create } });
    // An empty project has nothing for the later screens.
    if (create) showScreen('flights');
  });
}

export async function chooseProject(): Promise<void> {
  await open(await choosePath({ title: 'Open a project folder', kind: 'folder' }));
}

export async function newProject(): Promise<void> {
  await open(await choosePath({ title: 'New project', kind: 'new', name: 'New project' }), true);
}

async function exportProject(name: string, withImagery: boolean): Promise<void> {
  const path = await choosePath({
    title: 'Export the project',
    kind: 'new',
    name: `${name}.zip`,
    extensions: ['zip'],
  });
  if (path) await act(() => api.export.$post({ json: { path, withImagery } }));
}

async function importProject(): Promise<void> {
  const path = await choosePath({ title: 'An exported project', kind: 'file', extensions: ['zip'] });
  const name = path
    ?.split(/[\\/]/)
    .at(-1)
    ?.replace(/\.zip$/i, '');
  const folder = path && (await choosePath({ title: 'A new folder for it', kind: 'new', name }));
  if (!folder) return;
  const job = await act(() => json(api.import.$post({ json: { path, folder } })));
  if (job && (await jobEnd(job))?.state === 'done') await open(folder);
}

export function ProjectMenu({ project }: { project: ProjectFacts }): ReactElement {
  const [editingClasses, setEditingClasses] = useState(false);
  useShortcuts([
    { label: 'Edit the classes and groups', run: () => setEditingClasses(true) },
    { label: 'Start a new project', run: newProject },
    { label: 'Open a project', run: chooseProject },
    { label: 'Open the synthetic sample', run: () => open(project.sampleFolder) },
    { label: 'Export the project as one file', run: () => exportProject(project.name, true) },
    { label: 'Export the project without imagery', run: () => exportProject(project.name, false) },
    { label: 'Import an exported project', run: importProject },
  ]);
  return (
    <>
      <Menu position="bottom-start" width={300} shadow="md">
        <Menu.Target>
          <Button
            variant="subtle"
            color="gray"
            px={6}
            maw="clamp(120px, 13vw, 240px)"
            aria-label={`Project: ${project.name}`}
            rightSection={<IconChevronDown size={14} />}
          >
            <Text truncate fw={600} fz={13} c="bright">
              {project.name}
            </Text>
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setEditingClasses(true)}>Classes and groups…</Menu.Item>
          <Menu.Divider />
          <Menu.Item onClick={newProject}>New project…</Menu.Item>
          <Menu.Item onClick={chooseProject}>Open project…</Menu.Item>
          {!project.isSample && (
            <Menu.Item onClick={() => open(project.sampleFolder)}>Open the synthetic sample</Menu.Item>
          )}
          <Menu.Divider />
          <Menu.Item onClick={() => exportProject(project.name, true)}>Export as one file…</Menu.Item>
          <Menu.Item onClick={() => exportProject(project.name, false)}>Export without imagery…</Menu.Item>
          <Menu.Item onClick={importProject}>Import an exported project…</Menu.Item>
          {project.recent.length > 0 && <Menu.Label>Recent</Menu.Label>}
          {project.recent.map((folder) => (
            <Menu.Item key={folder} title={folder} onClick={() => open(folder)}>
              {folder.split(/[\\/]/).at(-1) || folder}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {project.isSample && (
        <Badge color="yellow.4" c="black" radius="sm" flex="none">
          Synthetic
        </Badge>
      )}
      {project.isReadOnly && (
        <Badge color="gray.4" c="black" radius="sm" flex="none">
          Read-only
        </Badge>
      )}
      {editingClasses && <ClassEditor onClose={() => setEditingClasses(false)} />}
    </>
  );
}
