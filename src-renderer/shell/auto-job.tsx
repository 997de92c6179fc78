import { Button } from '@mantine/core';
import { type ReactElement, useEffect, useRef } from 'react';
import { act } from './api';
import { JobProgress, useJobs } from './jobs';

interface AutoJobProps {
  kind: string;
  /** Names what is missing. The job starts by itself once for each. */
  need: string;
  start(): Promise<unknown>;
  /** For the button that starts it again after a cancel or a failure. */
  label: string;
}

/** Stands in for a result that a job has yet to compute. */
export function AutoJob({ kind, need, start, label }: AutoJobProps): ReactElement {
  const latest = useJobs().find((job) => job.kind === kind);
  const isRunning = latest?.state === 'running';
  const started = useRef<string>(null);
  useEffect(() => {
    if (isRunning || started.current === need) return;
    started.current = need;
    void act(start);
  });
  return (
    <div>
      {latest && latest.state !== 'done' && <JobProgress job={latest} />}
      {!isRunning && started.current === need && (
        <Button variant="default" mt={6} onClick={() => act(start)}>
          {label}
        </Button>
      )}
    </div>
  );
}
