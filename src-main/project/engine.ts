import { stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { importImagery } from '#main/features/imagery/in-project/import-imagery';
import type { FindOptions } from '#main/formats/captures/find-scenes';
import { fingerprint } from '#main/formats/fingerprint';
import { isLarge } from '#main/formats/raster-limits';
import { JobList } from '#main/runtime/job-list';
import type { TaskRunner } from '#main/runtime/task';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { Work } from '#main/runtime/work';
import { buildOverviews, needsOverviews } from '#main/scenes/overviews';
import { pathsOf } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import type { JobStatus } from '#main/shared/job';
import type { SourceDescription } from '#main/shared/raster';
import type { Scene } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import { isProject, openProject, type Project } from '#main/store/project';
import { readSetting } from '#main/store/settings';
import { Home } from './home';
import { Layers } from './layers';
import { createSample } from './sample';

/** What the screens work on: the open project, and the threads that compute for it. */
export class Engine {
  /** Tiles and quick answers have a thread of their own, so that a running job never freezes the map. */
  readonly previews: Work;
  readonly jobs: JobList;
  readonly layers: Layers;
  private readonly preparing = new Set<string>();
  private open: Project | undefined;

  constructor(
    readonly home: Home = new Home(),
    readonly tasks: TaskRunner = new ThreadRunner({ background: true }),
    previews: TaskRunner = new ThreadRunner({ threads: 1, tasksPerThread: 6, standing: true }),
  ) {
    this.previews = new Work({
      concurrency: previews.concurrency,
      close: () => previews.close(),
      // Ranges take a pass over every pixel, which on a large scene would freeze the map.
      async run(task, args, options) {
        const source = task.name === 'visibility/ranges' && (args as { source: SourceDescription }).source;
        const isLong = source && isLarge(await previews.run(readInfo, source));
        return (isLong ? tasks : previews).run(task, args, options);
      },
    });
    this.jobs = new JobList(tasks);
    this.layers = new Layers(previews, () => this.project.cacheFolder);
  }

  get project(): Project {
    if (!this.open) throw new Error('Expected an open project.');
    return this.open;
  }

  get isSample(): boolean {
    return this.open?.folder === this.home.sampleProject;
  }

  /** Opens a project or imports imagery. Without a path, it opens the last project, or at first the sample. */
  async start(path?: string): Promise<void> {
    if (path && isProject(path)) return this.openProject(path);
    const [recent = this.home.sampleProject] = this.home.recentProjects();
    if (!path) return this.openProject(recent);
    await stat(path);
    await this.openProject(recent === this.home.sampleProject ? this.home.ownProject : recent);
    await this.importImagery(path);
  }

  /** If the folder cannot be opened, the current project stays open. */
  async openProject(folder: string): Promise<void> {
    const project = openProject(folder);
    await this.jobs.cancelAll();
    this.open?.db.close();
    this.open = project;
    await this.home.noteOpened(project.folder);
    if (!this.isSample || readSetting(project, 'sampleComplete', false)) return;
    this.jobs.start('sample', 'Generate the synthetic sample', async (work) => {
      await createSample(join(project.folder, 'imagery'), project, work);
      return 'The sample is ready.';
    });
  }

  /** Real imagery never joins the synthetic sample: it goes to the user's own project, which then opens. */
  async leaveSample(): Promise<void> {
    if (this.isSample) await this.openProject(this.home.ownProject);
  }

  async importImagery(imagery: string, options: FindOptions = {}): Promise<JobStatus> {
    await stat(imagery);
    await this.leaveSample();
    const { project } = this;
    return this.jobs.start('import', `Import ${basename(imagery)}`, async (work) => {
      const scenes = await importImagery(project, imagery, options, work);
      return `Imported ${counted(scenes.length, 'scene')}.`;
    });
  }

  /** Builds a large scene's overviews in the background, unless they are there or have been started. True if it starts. */
  prepare(scene: Scene): boolean {
    const { cacheFolder } = this.project;
    const key = fingerprint([cacheFolder, pathsOf(scene.source), scene.info.width]);
    if (this.preparing.has(key) || !needsOverviews(cacheFolder, scene)) return false;
    this.preparing.add(key);
    this.jobs.start('overviews', `Build the overviews of ${scene.name}`, async (work) => {
      await buildOverviews(cacheFolder, scene, work);
      // After a failure or a cancel the key stays, so that the job does not start again by itself.
      this.preparing.delete(key);
      return 'Every zoom is ready.';
    });
    return true;
  }

  async close(): Promise<void> {
    await this.jobs.cancelAll();
    await Promise.all([this.tasks.close(), this.previews.runner.close()]);
    this.open?.db.close();
  }
}
