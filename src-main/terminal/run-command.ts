import { inlineRunner, type TaskRunner } from '#main/runtime/task';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { Work, type WorkObserver } from '#main/runtime/work';
import { pathsOf, refuseClashes } from '#main/scenes/source-files';
import find from '#main/scenes/tasks/find';
import type { FoundScene } from '#main/shared/scene';
import type { CommonOptions, ImageryOptions } from './options';

/** What a command prints: `json` under --json, and `text` otherwise. */
export interface Output {
  json: object;
  text: string;
}

/** Starting threads takes about as long as this many captures do. */
const FEW_SCENES = 3;

/** Starts its threads only when a task is first given to it. */
function threadsOnDemand({ threads }: CommonOptions): TaskRunner {
  let pool: ThreadRunner | undefined;
  const started = (): ThreadRunner => {
    pool ??= new ThreadRunner({ threads, standing: true });
    return pool;
  };
  return {
    get concurrency() {
      return started().concurrency;
    },
    run: (task, args, options) => started().run(task, args, options),
    close: async () => pool?.close(),
  };
}

async function runnerFor(options: CommonOptions): Promise<TaskRunner> {
  if (options.queue === undefined) return threadsOnDemand(options);
  const { QueueRunner } = await import('#main/runtime/queue/queue-runner');
  return QueueRunner.connect(options.queue, console.error);
}

async function progressBar(): Promise<{ update(share: number): void; stop(): void }> {
  if (!process.stderr.isTTY) return { update() {}, stop() {} };
  const { SingleBar, Presets } = await import('cli-progress');
  const bar = new SingleBar({ format: '{bar} {percentage}%', clearOnComplete: true }, Presets.shades_classic);
  bar.start(1, 0);
  return bar;
}

/** Runs a command's work with progress and Ctrl+C, then prints its warnings and its output. */
export async function runCommand(
  options: CommonOptions,
  run: (work: Work) => Promise<Output>,
): Promise<void> {
  const runner = await runnerFor(options);
  const warnings = new Set<string>();
  const bar = await progressBar();
  const observer: WorkObserver = {
    progress: (share) => bar.update(share),
    message() {},
    warn: (text) => warnings.add(text),
  };
  const interrupt = new AbortController();
  const cancel = (): void => interrupt.abort();
  process.once('SIGINT', cancel);
  try {
    const { json, text } = await run(new Work(runner, observer, interrupt.signal)).finally(() => bar.stop());
    for (const warning of warnings) console.error(`warning: ${warning}`);
    console.log(options.json ? JSON.stringify({ ...json, warnings: [...warnings] }) : text);
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    process.exitCode = 130;
  } finally {
    process.off('SIGINT', cancel);
    await runner.close();
  }
}

/** The same work, on this thread. */
export function inline(work: Work): Work {
  return new Work(inlineRunner, work.observer, work.signal);
}

/** A command's scenes. It refuses an `--out` or `--csv` that would replace them or their labels. */
export async function findImagery(
  imagery: string,
  { scene, targets, bands, out, csv }: ImageryOptions & { out?: string; csv?: string },
  work: Work,
): Promise<FoundScene[]> {
  const { scenes, warnings } = await inline(work).run(find, { imagery, scene, targets, bands });
  refuseClashes(
    [out, csv],
    [targets, ...scenes.flatMap(({ source, labelsPath }) => [...pathsOf(source), labelsPath])],
  );
  work.warn(warnings);
  return scenes;
}

/** Does `each`, a task's worth of work, for every scene. A bad scene among good ones becomes a warning. */
export async function forEachScene<Result>(
  imagery: string,
  options: ImageryOptions,
  work: Work,
  each: (scene: FoundScene, work: Work) => Promise<Result>,
): Promise<Result[]> {
  const scenes = await findImagery(imagery, options, work);
  return (scenes.length <= FEW_SCENES && !options.queue ? inline(work) : work).mapSound(scenes, each);
}
