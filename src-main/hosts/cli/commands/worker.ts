import { once } from 'node:events';
import type { Command } from 'commander';
import type { Resources } from '#main/project/engine';
import { memoryBudget } from '#main/runtime/budget';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { counted } from '#main/shared/wording';
import { addResourceOptions, queueOption } from '#main/terminal/options';

export default function worker(program: Command): void {
  addResourceOptions(program.command('worker'))
    .description('take tasks from any command that is run with the same --queue')
    .addOption(queueOption().makeOptionMandatory())
    .action(async ({ queue, threads, memory }: Resources & { queue: string }) => {
      const { serveQueue } = await import('#main/runtime/queue/serve-queue');
      const runner = new ThreadRunner({ threads, budget: memoryBudget(memory) });
      try {
        const serving = await serveQueue(queue, runner, console.error);
        console.log(`Serving the queue with ${counted(runner.concurrency, 'thread')}. Press Ctrl+C to stop.`);
        const stopped = new AbortController();
        await Promise.race(
          ['SIGINT', 'SIGTERM'].map((name) => once(process, name, { signal: stopped.signal })),
        );
        stopped.abort();
        console.error('Finishing the tasks under way. Press Ctrl+C again to leave them to other workers.');
        await serving.close();
      } finally {
        await runner.close();
      }
    });
}
