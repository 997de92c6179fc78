import { memoryBudget } from '#main/runtime/budget';
import { Lanes } from '#main/runtime/lanes';
import type { TaskRunner } from '#main/runtime/task';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { Work, type WorkObserver } from '#main/runtime/work';
import { MainThread } from './main-thread';
import type { CommonOptions } from './options';

/** Longer than a cancelled task is given, so that it can tidy up first. */
const LONGEST_STOP_MS = 5000;

/** What a command prints: `json` under --json, and `text` otherwise. */
export interface Output {
  json: object;
  text: string;
}

async function runnerFor({ threads, memory, queue }: CommonOptions): Promise<TaskRunner> {
  const budget = memoryBudget(memory);
  if (queue === undefined) {
    const pool = new ThreadRunner({ threads, budget });
    return new Lanes(new MainThread(budget, () => pool.hasRun), pool);
  }
  const { QueueRunner } = await import('#main/runtime/queue/queue-runner');
  return new Lanes(new MainThread(budget, () => false), await QueueRunner.connect(queue, console.error));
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
  function cancel(): void {
    interrupt.abort();
    // Nothing cancels a read of a drive that has stopped answering. The handler is gone by then, so this ends the process.
    setTimeout(() => process.kill(process.pid, 'SIGINT'), LONGEST_STOP_MS).unref();
  }
  process.once('SIGINT', cancel);
  try {
    const { json, text } = await run(new Work(runner, observer, interrupt.signal, true)).finally(() =>
      bar.stop(),
    );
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
