import { Badge, Button, Menu, Text } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { type ReactElement, useState } from 'react';
import type projectRoutes from '#main/api/routes/project';
import { ClassEditor } from '../classes/class-editor';
import { act, apiFor, json, queryClient } from './api';
import { choosePath } from './choose-path';
import { resetProjectStores } from './session';

const api = apiFor<typeof projectRoutes>('project');

type ProjectFacts = InferResponseType<typeof api.index.$get>;

export function useProject(): UseQueryResult<ProjectFacts> {
  return useQuery({ queryKey: ['project'], queryFn: () => json(api.index.$get()) });
}

/** Runs a request that may open another project. If it does, nothing of the old one stays on screen. */
export function switchingProject<Result>(request: () => Promise<Result>): Promise<Result | undefined> {
  return act(async () => {
    const result = await request();
    const now = await json(api.index.$get());
    if (now.folder !== queryClient.getQueryData<ProjectFacts>(['project'])?.folder) {
      resetProjectStores();
      void queryClient.resetQueries();
    }
    return result;
  });
}

async function open(folder: string | null, create: boolean = false): Promise<void> {
  if (folder) await switchingProject(() => api.open.$post({ json: { folder, create } }));
}

export async function openProject(): Promise<void> {
  await open(await choosePath({ title: 'Open a project folder', kind: 'folder' }));
}

export async function newProject(): Promise<void> {
  await open(await choosePath({ title: 'New project', kind: 'new', name: 'New project' }), true);
}

export function ProjectMenu({ project }: { project: ProjectFacts }): ReactElement {
  const [editingClasses, setEditingClasses] = useState(false);
  return (
    <>
      <Menu position="bottom-start" width={300} shadow="md">
        <Menu.Target>
          <Button
            variant="subtle"
            color="gray"
            px={6}
            maw={190}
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
          <Menu.Item onClick={openProject}>Open project…</Menu.Item>
          {!project.isSample && (
            <Menu.Item onClick={() => open(project.sampleFolder)}>Open the synthetic sample</Menu.Item>
          )}
          {project.recent.length > 0 && <Menu.Label>Recent</Menu.Label>}
          {project.recent.map((folder) => (
            <Menu.Item key={folder} title={folder} onClick={() => open(folder)}>
              {folder.split(/[\\/]/).at(-1)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {project.isSample && (
        <Badge color="yellow.4" c="black" radius="sm" flex="none">
          Synthetic
        </Badge>
      )}
      {editingClasses && <ClassEditor onClose={() => setEditingClasses(false)} />}
    </>
  );
}
