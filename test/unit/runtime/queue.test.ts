import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { relative } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { runStudy } from '#main/features/video/study';
import { parseQueueAddress } from '#main/runtime/queue/connection';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { PAPER_TRIAL } from '#main/shared/video/video-study';
import { writeFlight } from '../../support/captures';
import { bandsight, bandsightJson, CLI } from '../../support/cli';
import { scratchFolder } from '../../support/scratch';

function start(command, args, cwd = '.') {
  const child = spawn(command, args, { cwd });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const says = (text) => expect.poll(() => output, { timeout: 30_000, interval: 5 }).toContain(text);
  return { child, says, output: () => output };
}

async function startRedis() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const options = [
    '--bind',
    '127.0.0.1',
    '--port',
    `${port}`,
    '--save',
    '',
    '--dir',
    scratchFolder(),
    '--requirepass',
    'p@ss',
  ];
  let server = start('redis-server', options);
  await server.says('Ready to accept');
  async function restart() {
    server.child.kill('SIGKILL');
    await once(server.child, 'exit');
    server = start('redis-server', options);
    await server.says('Ready to accept');
  }
  return { queue: `redis://:p%40ss@127.0.0.1:${port}`, restart };
}

it('goes on with a study after Redis has restarted and forgotten it', async () => {
  const { queue, restart } = await startRedis();
  const study = 'video study --algorithms knn,median --noise 10 --side 32 --frames 60 --json'.split(' ');
  const command = bandsight([...study, '--queue', queue], { BANDSIGHT_HOME: scratchFolder() });
  const worker = start(process.execPath, [CLI, 'worker', '--queue', queue, '--threads', '1']);
  await worker.says('Started');
  await restart();
  const { status, stdout } = await command;
  expect([status, JSON.parse(stdout).cases.length]).toEqual([0, 4]);
});

it('gives the single-machine result though a worker is killed in mid-study', async () => {
  const { queue } = await startRedis();
  const [doomed, survivor] = [0, 1].map(() =>
    start(process.execPath, [CLI, 'worker', '--queue', queue, '--threads', '1']),
  );
  await Promise.all([doomed.says('Serving'), survivor.says('Serving')]);
  const study = [
    'video',
    'study',
    '--algorithms',
    'knn,mog2,median',
    '--noise',
    '10,40',
    '--side',
    '48',
    '--frames',
    '90',
  ];
  const spread = bandsightJson([...study, '--queue', queue], { BANDSIGHT_HOME: scratchFolder() });
  await doomed.says('Started');
  doomed.child.kill('SIGKILL');
  const { timings: _, ...alone } = await bandsightJson(study, { BANDSIGHT_HOME: scratchFolder() });
  expect(await spread).toEqual({ ...alone, timings: expect.any(Array) });
  expect(alone.cases).toHaveLength(12);
  expect(survivor.output()).toContain(
    doomed
      .output()
      .match(/Started.*\n/g)
      .at(-1),
  );

  const refused = await bandsight([...study, '--queue', queue.replace('p%40ss', 'wrong')]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('WRONGPASS') });
});

it.each(['', 'redis://', 'redis://host', 'host:6379', 'http://host:1', 'redis://host:0'])(
  'takes no address from %j',
  (text) => expect(() => parseQueueAddress(text)).toThrow(/HOST:PORT/),
);

it('resumes a stopped study with the cases that are left', async () => {
  const design = {
    algorithms: ['CNT', 'NONE'],
    noiseLevels: [5, 20],
    repeats: 1,
    side: 32,
    frames: 60,
    backgrounds: [],
  };
  const request = {
    ...design,
    aircraft: PAPER_TRIAL.aircraft,
    weighting: 'balanced',
    stop: 'patience',
    seed: 1,
  };
  const folder = scratchFolder();
  let runs = 0;
  const stoppingAfter = (limit) =>
    new Work({
      ...inlineRunner,
      run: (...task) => (++runs > limit ? Promise.reject(new Error('Stopped')) : inlineRunner.run(...task)),
    });
  await expect(runStudy(request, folder, stoppingAfter(3))).rejects.toThrow('Stopped');
  runs = 0;
  const resumed = await runStudy(request, folder, stoppingAfter(Infinity));
  // One case and the timing.
  expect(runs).toBe(2);
  expect(resumed.cases).toEqual((await runStudy(request, scratchFolder(), new Work(inlineRunner))).cases);
});

it('runs other commands from another folder, and Ctrl+C frees the worker', { timeout: 90_000 }, async () => {
  const { queue } = await startRedis();
  const worker = start(
    process.execPath,
    [CLI, 'worker', '--queue', queue, '--threads', '1'],
    scratchFolder(),
  );
  await worker.says('Serving');
  const tune = ['video', 'tune', '--algorithm', 'gsoc', '--side', '200', '--queue', queue];
  const cancelled = start(process.execPath, [CLI, ...tune]);
  await worker.says('Started');
  cancelled.child.kill('SIGINT');
  expect([(await once(cancelled.child, 'close'))[0], cancelled.output()]).toEqual([130, '']);

  const names = Array.from({ length: 12 }, (_, n) => `${n % 2 ? 'wood' : 'heath'}_${n}`);
  const folder = relative('.', await writeFlight(scratchFolder(), names));
  expect(await bandsight(['tvi', folder, '--queue', queue])).toEqual(await bandsight(['tvi', folder]));
  expect(worker.output().match(/Started video/g).length).toBeLessThan(5);
});
