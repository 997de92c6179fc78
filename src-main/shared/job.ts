export type JobState = 'running' | 'done' | 'failed' | 'cancelled';

export interface JobStatus {
  id: number;
  /** Lets a screen find its own jobs: `import`, `train`… */
  kind: string;
  title: string;
  state: JobState;
  /** 0..1 */
  progress: number;
  /** What it is doing, what it did, or why it failed. */
  message: string;
  warnings: string[];
  /** Whether a window has told the user of its end. */
  isAnnounced: boolean;
}
