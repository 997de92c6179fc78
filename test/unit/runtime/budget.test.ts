import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AsyncCache, Cache, cachedBytes, limitCaches } from '#main/formats/cache';
import { memoryBudget } from '#main/runtime/budget';
import { THREAD_BYTES } from '#main/runtime/charge';
import { Lanes } from '#main/runtime/lanes';
import { defineTask, inlineRunner } from '#main/runtime/task';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { UNOBSERVED, Work } from '#main/runtime/work';
import { MB } from '#main/shared/bytes';

const threads = vi.hoisted(() => ({ running: new Set(), onStart: (_thread, _args) => {} }));

// A stand-in for a worker thread, whose task takes a few turns of the event loop.
vi.mock('#main/runtime/thread', () => ({
  Thread: class {
    isAlive = true;
    ended = new Promise((done) => {
      this.end = async () => {
        this.isAlive = false;
        setImmediate(done);
      };
    });

    async run({ args }) {
      threads.running.add(args);
      threads.onStart(this, args);
      for (let turn = 0; turn < (args.turns ?? 2); turn++) await new Promise(setImmediate);
      threads.running.delete(args);
      return { result: args };
    }
  },
}));

const task = defineTask('stand-in', async (args) => args, {
  lane: (args) => args.lane ?? 'long',
  memory: (args) => args,
});

function runnerWith(options, rss = 100 * MB) {
  const measured = vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(rss);
  const runner = new ThreadRunner(options);
  onTestFinished(() => runner.close().then(() => measured.mockRestore()));
  return runner;
}

async function mostAtOnce(runner, tasks) {
  let most = 0;
  threads.onStart = () => {
    most = Math.max(most, threads.running.size);
  };
  await Promise.all(tasks.map((args) => runner.run(task, args)));
  return most;
}

const tasksOf = (count, working) => Array.from({ length: count }, () => ({ working, turns: 5 }));

test('every task runs, and those that run together fit in the budget, on any number of threads', async () => {
  const needs = fc.record({
    working: fc.integer({ min: 0, max: 1800 * MB }),
    cached: fc.integer({ min: 0, max: 200 * MB }),
    cacheKey: fc.constantFrom('a', 'b', undefined),
    turns: fc.nat(4),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 16 }),
      fc.array(needs, { maxLength: 40 }),
      async (count, tasks) => {
        const runner = runnerWith({ threads: count, budget: 1500 * MB });
        const overruns = [];
        threads.onStart = () => {
          const held = [...threads.running].reduce(
            (sum, { working, cached }) => sum + working + cached + THREAD_BYTES,
            0,
          );
          if (threads.running.size > count || (threads.running.size > 1 && held > 1500 * MB))
            overruns.push(held);
        };
        expect(await Promise.all(tasks.map((args) => runner.run(task, args)))).toEqual(tasks);
        expect(overruns).toEqual([]);
      },
    ),
  );
});

test('small tasks fill every thread, and large ones only as many as fit', async () => {
  const options = { threads: 8, budget: 1500 * MB };
  expect(await mostAtOnce(runnerWith(options), tasksOf(30, 50 * MB))).toBe(8);
  expect(await mostAtOnce(runnerWith(options), tasksOf(30, 350 * MB))).toBe(3);
});

test('a process that is fuller than its tasks declare runs one at a time', async () => {
  expect(await mostAtOnce(runnerWith({ threads: 8, budget: 1500 * MB }, 1490 * MB), tasksOf(10, MB))).toBe(1);
});

test('the tasks of one picture stay on the thread that has decoded it', async () => {
  const runner = runnerWith({ threads: 2, budget: 1500 * MB });
  const decodes = new Map();
  threads.onStart = (thread, { cacheKey }) => {
    if (thread.picture !== cacheKey) decodes.set(cacheKey, (decodes.get(cacheKey) ?? 0) + 1);
    thread.picture = cacheKey;
  };
  const blocks = Array.from({ length: 24 }, (_, at) => ({ working: MB, cacheKey: 'abcd'[at % 4] }));
  await Promise.all(blocks.map((args) => runner.run(task, args)));
  expect([...decodes.values()]).toEqual([1, 1, 1, 1]);
});

test('a task that someone waits for goes ahead of a job’s', async () => {
  const runner = runnerWith({ threads: 1, budget: 1500 * MB });
  const order = [];
  threads.onStart = (_, { name }) => order.push(name);
  const run = (name, isAwaited) => runner.run(task, { name, working: MB }, { isAwaited });
  await Promise.all([run('job 1'), run('job 2'), run('job 3'), run('request', true)]);
  expect(order).toEqual(['job 1', 'request', 'job 2', 'job 3']);
});

test('only a quick task that fits, that someone waits for and that is one of few takes the quick lane', async () => {
  const lane = (name) => ({ ...inlineRunner, takes: ({ working }) => working < 100, run: async () => name });
  const lanes = new Lanes(lane('quick'), lane('long'));
  const request = new Work(lanes, UNOBSERVED, undefined, true);
  const quick = { lane: 'quick', working: 1 };
  expect(await request.run(task, quick)).toBe('quick');
  expect(await request.run(task, { ...quick, lane: 'long' })).toBe('long');
  expect(await request.run(task, { ...quick, working: 100 })).toBe('long');
  expect(await new Work(lanes).run(task, quick)).toBe('long');
  expect(await request.map(Array(4).fill(quick), (args, work) => work.run(task, args))).toEqual(
    Array(4).fill('long'),
  );
});

test('the budget is 1.5 GB, less where less is free, or as it is set', () => {
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(process, 'platform', 'get').mockReturnValue('linux');
  vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(100 * MB);
  const free = vi.spyOn(process, 'availableMemory').mockReturnValue(8000 * MB);
  expect(memoryBudget('')).toBe(1500 * MB);
  free.mockReturnValue(1000 * MB);
  expect(memoryBudget('')).toBe(900 * MB);
  expect(memoryBudget('4000')).toBe(4000 * MB);
  expect(() => memoryBudget('2 GB')).toThrow('Expected megabytes from 300');
});

test('caches of every kind share one limit in bytes, and keep no failure', async () => {
  const chunks = new Cache('chunks');
  const pictures = new AsyncCache('pictures');
  limitCaches(10 * MB);
  chunks.set('old', {}, 6 * MB);
  await pictures.fetch('new', 6 * MB, async () => 'picture');
  expect([chunks.get('old'), await pictures.get('new')]).toEqual([undefined, 'picture']);
  expect(cachedBytes()).toBeLessThan(7 * MB);
  await expect(pictures.fetch('bad', 1, () => Promise.reject(new Error('damaged')))).rejects.toThrow(
    'damaged',
  );
  expect(await pictures.fetch('bad', 1, async () => 'mended')).toBe('mended');
});
