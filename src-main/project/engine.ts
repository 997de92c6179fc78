import { join } from 'node:path';
import { fingerprint } from '#main/formats/fingerprint';
import { memoryBudget } from '#main/runtime/budget';
import { cancellation } from '#main/runtime/failures';
import { JobList } from '#main/runtime/job-list';
import { Lanes } from '#main/runtime/lanes';
import { StandingThread } from '#main/runtime/standing-thread';
import type { TaskRunner } from '#main/runtime/task';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { UNOBSERVED, Work } from '#main/runtime/work';
import { buildDisplayFile, nextDisplayFile } from '#main/scenes/overviews';
import { fileSetOf } from '#main/scenes/source-files';
import type { Scene } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import { openProject, standInProject } from '#main/store/project';
import { Home } from './home';
import { completeHashes, hasUnhashedInputs } from './identify';
import { Layers } from './layers';
import { createSample, sampleIsComplete } from './sample';

/** The quick lane's share of the memory budget. */
const QUICK_SHARE = 0.22;

export interface Resources {
  threads?: number;
  /** The memory budget, MB. */
  memory?: number;
}

/** The app's two lanes, which share one memory budget. */
export function appRunner({ threads, memory }: Resources = {}): TaskRunner {
  const budget = memoryBudget(memory);
  const reserved = QUICK_SHARE * budget;
  return new Lanes(
    new StandingThread(reserved),
    new ThreadRunner({ threads, budget, reserved, isBackground: true }),
  );
}

/** What the screens work on: the open project, and the threads that compute for it. */
export class Engine {
  /** For requests, which someone waits for. */
  readonly work: Work;
  readonly jobs: JobList;
  readonly layers: Layers;
  private readonly closing = new AbortController();
  private readonly previews = new Map<string, AbortController>();
  private readonly building = new Set<string>();
  /** Why the project that was asked for is not the open one. */
  notice: string | null = null;
  private open: Project | undefined;

  constructor(
    readonly home: Home = new Home(),
    private readonly runner: TaskRunner = appRunner(),
  ) {
    this.work = new Work(runner, UNOBSERVED, this.closing.signal, true);
    this.jobs = new JobList(runner);
    this.layers = new Layers(this.work, () => this.project.cacheFolder);
  }

  get project(): Project {
    this.closing.signal.throwIfAborted();
    if (!this.open) throw new Error('Expected an open project.');
    return this.open;
  }

  get isSample(): boolean {
    return this.open?.folder === this.home.sampleProject;
  }

  /** Work for a preview that replaces the last of its name, which is cancelled. Electron aborts no request for us. */
  preview(name: string): Work {
    this.previews.get(name)?.abort(cancellation('A newer request has replaced this one.'));
    const controller = new AbortController();
    this.previews.set(name, controller);
    return new Work(this.runner, UNOBSERVED, controller.signal, true);
  }

  /** If the folder cannot be opened, the current project stays open. */
  async openProject(folder: string): Promise<void> {
    const project = openProject(folder);
    await this.leaveProject(cancellation('Another project has been opened.'));
    this.open = project;
    this.notice = null;
    await this.home.noteOpened(project.folder);
    if (!project.isReadOnly && (await hasUnhashedInputs(project)))
      this.jobs.start('identify', 'Note what each file holds', (work) =>
        completeHashes(project, work).then(() => 'The files will be known wherever they move.'),
      );
    if (!this.isSample || sampleIsComplete.read(project)) return;
    this.jobs.start('sample', 'Generate the synthetic sample', async (work) => {
      await createSample(join(project.folder, 'imagery'), project, work);
      return 'The sample is ready.';
    });
  }

  /** So that the screens can start, and another project be chosen, when none can be opened. */
  async openStandIn(): Promise<void> {
    await this.leaveProject(cancellation('No project can be opened.'));
    this.open = standInProject(this.home.standInProject);
  }

  /** Real imagery never joins the synthetic sample: it goes to the user's own project, which then opens. */
  async leaveSample(): Promise<void> {
    if (this.isSample) await this.openProject(this.home.ownProject);
  }

  /** Builds the files for a large scene's map in the background, unless they are there or have been started. True if it starts. */
  buildOverviews(scene: Scene): boolean {
    const { cacheFolder } = this.project;
    const key = fingerprint([cacheFolder, fileSetOf(scene.source).files.map(({ content }) => content)]);
    const kind = nextDisplayFile(cacheFolder, scene);
    if (this.building.has(key) || !kind) return false;
    this.building.add(key);
    this.jobs.start('overviews', `Build the ${kind} of ${scene.name}`, async (work) => {
      await buildDisplayFile(kind, cacheFolder, scene, work);
      // After a failure or a cancel the key stays, so that the job does not start again by itself.
      this.building.delete(key);
      return 'Every zoom is ready.';
    });
    return true;
  }

  async close(): Promise<void> {
    const reason = cancellation('Bandsight is closing.');
    this.closing.abort(reason);
    await this.leaveProject(reason);
    await this.runner.close();
  }

  private async leaveProject(reason: Error): Promise<void> {
    for (const preview of this.previews.values()) preview.abort(reason);
    await this.jobs.cancelAll();
    this.open?.db.close();
  }
}
