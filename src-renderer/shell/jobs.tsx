import { Button, Group, Loader, Popover, Progress, ScrollArea, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconListCheck } from '@tabler/icons-react';
import { QueryObserver, useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { JobStatus } from '#main/shared/job';
import { counted } from '#main/shared/wording';
import { act, engine, json, queryClient, refresh, useIsStopped } from './api';
import { Warnings } from './layout';

const jobs = engine.jobs;
const POLL_MS = 120;
/** Jobs that start by themselves, and whose result simply appears. */
const UNANNOUNCED = ['sample', 'grade', 'siting', 'report', 'identify', 'draw-mosaic'];
const NO_JOBS: JobStatus[] = [];
const isRunning = (job: JobStatus): boolean => job.state === 'running';

const JOBS_QUERY = { queryKey: ['jobs'], queryFn: () => json(jobs.$get()) };

/** Waits for a job that was just started, whichever screen is shown meanwhile. Undefined if the engine stops. */
export function jobEnd({ id }: JobStatus): Promise<JobStatus | undefined> {
  return new Promise((resolve) => {
    const observer = new QueryObserver(queryClient, { ...JOBS_QUERY, refetchOnMount: 'always' });
    observer.subscribe(({ data, isError }) => {
      const ended = data?.find((job) => job.id === id && !isRunning(job));
      if (!ended && !isError) return;
      observer.destroy();
      resolve(ended);
    });
  });
}

/** Newest first. */
export function useJobs(): JobStatus[] {
  const { data = NO_JOBS } = useQuery({
    ...JOBS_QUERY,
    refetchInterval: ({ state }) => (state.data?.some(isRunning) ? POLL_MS : false),
    refetchIntervalInBackground: true,
  });
  const isStopped = useIsStopped();
  return useMemo(
    () =>
      data.map((job) =>
        isStopped && isRunning(job) ? { ...job, state: 'failed', message: 'It did not finish.' } : job,
      ),
    [data, isStopped],
  );
}

export function useRunningJob(kind: string): JobStatus | undefined {
  return useJobs().find((job) => job.kind === kind && isRunning(job));
}

/** A job's progress with its cancel button, or how it ended. */
export function JobProgress({ job }: { job: JobStatus }): ReactElement {
  const cancel = (): Promise<unknown> =>
    act(() => jobs[':id'].cancel.$post({ param: { id: String(job.id) } }));
  return (
    <Stack gap={4} data-job={job.kind} data-state={job.state}>
      <Group justify="space-between" wrap="nowrap">
        <Text fw={550} truncate>
          {job.title}
        </Text>
        {isRunning(job) && (
          <Button variant="default" size="compact-xs" flex="none" onClick={cancel}>
            Cancel
          </Button>
        )}
      </Group>
      {isRunning(job) && <Progress value={100 * job.progress} aria-label={job.title} />}
      <Text
        size="xs"
        c={job.state === 'failed' ? 'var(--mantine-color-error)' : 'dimmed'}
        style={{ overflowWrap: 'anywhere' }}
      >
        {job.message}
      </Text>
      <Warnings warnings={job.warnings} />
    </Stack>
  );
}

/** Announces each job's end and refreshes the screen. The gallery also fills while scenes are arriving. */
function useJobEndings(list: JobStatus[]): void {
  const announced = useRef(new Set<number>());
  useEffect(() => {
    if (list.some((job) => isRunning(job) && ['import', 'sample'].includes(job.kind))) {
      void queryClient.invalidateQueries({ queryKey: ['scenes'] }, { cancelRefetch: false });
    }
    for (const job of list.filter(({ id, state }) => state !== 'running' && !announced.current.has(id))) {
      announced.current.add(job.id);
      void refresh();
      if (job.isAnnounced) continue;
      // At worst a reload tells of it once more.
      jobs[':id'].announced.$post({ param: { id: `${job.id}` } }).catch(() => {});
      if (
        job.state === 'cancelled' ||
        (UNANNOUNCED.includes(job.kind) && job.state === 'done' && !job.warnings.length)
      )
        continue;
      const warned = job.warnings.length ? ` ${counted(job.warnings.length, 'warning')}: see Jobs.` : '';
      const color = job.state === 'failed' ? 'red' : warned ? 'yellow' : 'green';
      notifications.show({
        title: job.title,
        message: job.message + warned,
        color,
        autoClose: color === 'green' ? 3000 : 12_000,
      });
    }
  }, [list]);
}

export function JobsButton(): ReactElement {
  const list = useJobs();
  const [opened, setOpened] = useState(false);
  const running = list.find(isRunning);
  useJobEndings(list);
  return (
    <Popover opened={opened} onChange={setOpened} width={440} position="bottom-end" shadow="md">
      <Popover.Target>
        <Button
          variant="default"
          flex="none"
          aria-label="Jobs"
          data-may-shrink
          onClick={() => setOpened(!opened)}
          leftSection={running ? <Loader size={14} /> : <IconListCheck size={16} />}
        >
          {running ? `${Math.floor(100 * running.progress)} %` : 'Jobs'}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <ScrollArea.Autosize mah="70vh" scrollbars="y">
          <Stack w={405}>
            {list.map((job) => (
              <JobProgress key={job.id} job={job} />
            ))}
            {list.length === 0 && <Text c="dimmed">Imports and other long work will be listed here.</Text>}
          </Stack>
        </ScrollArea.Autosize>
      </Popover.Dropdown>
    </Popover>
  );
}
