import type { JobStatus } from '#main/shared/job';
import { failureOf } from './failures';
import type { TaskRunner } from './task';
import { Work } from './work';

const FINISHED_JOBS_KEPT = 30;
const WARNINGS_KEPT = 500;

interface Job {
  status: JobStatus;
  controller: AbortController;
  finished: Promise<void>;
}

/** The long work that the screens have started, for one list with progress and cancel. */
export class JobList {
  /** `error` is what a job that did not finish threw. */
  onEnded: (status: JobStatus, error?: unknown) => void = () => {};
  private jobs: Job[] = [];
  private nextId: number = 1;

  constructor(private readonly runner: TaskRunner) {}

  /** Starts a job and returns at once. `run` resolves to a sentence that says what was done. */
  start(kind: string, title: string, run: (work: Work) => Promise<string>): JobStatus {
    const status: JobStatus = {
      id: this.nextId++,
      kind,
      title,
      state: 'running',
      progress: 0,
      message: '',
      warnings: [],
      isAnnounced: false,
    };
    const controller = new AbortController();
    const observer = {
      progress: (share: number): void =>
        void Object.assign(status, { progress: Math.max(status.progress, share) }),
      message: (message: string): void => void Object.assign(status, { message }),
      warn(warning: string): void {
        if (status.warnings.length < WARNINGS_KEPT && !status.warnings.includes(warning))
          status.warnings.push(warning);
      },
    };
    const end = (last: Partial<JobStatus>, error?: unknown): void =>
      this.onEnded(Object.assign(status, last), error);
    const finished = run(new Work(this.runner, observer, controller.signal)).then(
      (message) => end({ state: 'done', progress: 1, message }),
      (error: unknown) => {
        if (controller.signal.aborted) return end({ state: 'cancelled', message: 'Cancelled.' }, error);
        const { kind, message } = failureOf(error);
        if (kind === 'our fault') console.error(error);
        end({ state: 'failed', message }, error);
      },
    );
    const kept = this.jobs.filter(
      (job, index) => index < FINISHED_JOBS_KEPT || job.status.state === 'running',
    );
    this.jobs = [{ status, controller, finished }, ...kept];
    return status;
  }

  /** As `start`, but asking again while the same job runs gives that one. */
  startOnce(kind: string, title: string, run: (work: Work) => Promise<string>): JobStatus {
    const running = this.list().find(
      (job) => job.state === 'running' && job.kind === kind && job.title === title,
    );
    return running ?? this.start(kind, title, run);
  }

  /** Newest first. */
  list(): JobStatus[] {
    return this.jobs.map((job) => job.status);
  }

  isRunning(kind: string): boolean {
    return this.list().some((status) => status.kind === kind && status.state === 'running');
  }

  cancel(id: number): void {
    this.jobs.find((job) => job.status.id === id)?.controller.abort();
  }

  noteAnnounced(id: number): void {
    const job = this.list().find((status) => status.id === id);
    if (job) job.isAnnounced = true;
  }

  async settled(): Promise<void> {
    await Promise.all(this.jobs.map((job) => job.finished));
  }

  /** Cancels every job and forgets them all, since the next project has no use for them. */
  async cancelAll(): Promise<void> {
    for (const job of this.jobs) job.controller.abort();
    await this.settled();
    this.jobs = this.jobs.filter(({ status }) => status.state === 'running');
  }
}
