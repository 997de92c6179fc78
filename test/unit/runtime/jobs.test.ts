import { readdirSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { createSample } from '#main/project/sample';
import { JobList } from '#main/runtime/job-list';
import { resumable } from '#main/runtime/resumable';
import { defineTask, inlineRunner } from '#main/runtime/task';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { Work } from '#main/runtime/work';
import find from '#main/scenes/tasks/find';
import { InputError } from '#main/shared/input-error';
import { scratchFolder } from '../../support/scratch';

function threads() {
  const runner = new ThreadRunner();
  onTestFinished(() => runner.close());
  return runner;
}

it('names every task by its path, which is how a worker finds it', () => {
  const tasks = import.meta.glob('../../../src-main/**/tasks/*.ts', { import: 'default', eager: true });
  expect(Object.values(tasks).map((task) => task.name)).toEqual(
    Object.keys(tasks).map((path) => /(\w+)\/tasks\/(.*)\.ts/.exec(path).slice(1).join('/')),
  );
});

it('brings bad input back from a worker as bad input', async () => {
  await expect(threads().run(find, { imagery: scratchFolder() })).rejects.toBeInstanceOf(InputError);
});

it('reports progress, and stops when cancelled with no partial file', async () => {
  const jobs = new JobList(threads());
  const folder = scratchFolder();
  const job = jobs.start('sample', 'Sample', (work) => createSample(folder, null, work).then(() => 'Done'));
  await expect.poll(() => job.progress, { timeout: 60_000, interval: 5 }).toBeGreaterThan(0);
  await jobs.cancelAll();
  expect(job.state).toBe('cancelled');
  expect(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.partial'))).toEqual([]);
});

it('resumes with only the tasks that are left', async () => {
  const folder = scratchFolder();
  const ran = [];
  const double = defineTask(
    'double',
    async (values: Int32Array) => ran.push(values[0]) && values.map((value) => 2 * value),
  );
  const run = (numbers) =>
    resumable(new Work(inlineRunner), folder).map(numbers, (n, work) => work.run(double, Int32Array.of(n)));
  await run([1]);
  expect(await run([1, 2])).toEqual([Int32Array.of(2), Int32Array.of(4)]);
  expect(ran).toEqual([1, 2]);
});
