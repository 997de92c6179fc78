import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import tuneTrial from '#main/features/video/tasks/score-trial';
import { failureOf } from '#main/runtime/failures';
import { ThreadRunner } from '#main/runtime/thread-runner';
import readInfo from '#main/scenes/tasks/info';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { settingsFor } from '#main/shared/video/subtractors';
import { PAPER_TRIAL } from '#main/shared/video/video-study';
import { writeFlight } from '../../support/captures';
import { CLI } from '../../support/cli';
import { startEngine } from '../../support/engine';
import { scratchFolder } from '../../support/scratch';

const SLOW_CLUSTERING = { ...DEFAULT_RECIPE, settings: { ...DEFAULT_RECIPE.settings, method: 'isodata' } };

function threads() {
  const runner = new ThreadRunner({ threads: 1 });
  onTestFinished(() => runner.close());
  return runner;
}

test('an exception of ours in a task is reported as our fault, with its stack, and the thread lives on', async () => {
  const runner = threads();
  const error = await runner.run(readInfo, { kind: 'nonsense', settings: {} }).catch((fault) => fault);
  expect(failureOf(error)).toEqual({
    kind: 'our fault',
    message: 'This is a fault in Bandsight, not in your files: Expected a kind of source, got nonsense.',
  });
  expect(error.stack).toContain('moduleOf');
  expect(runner.seats.map(({ thread }) => thread.isAlive)).toEqual([true]);
});

test('a cancelled task that does not stop is ended with its thread, and the next one runs', async () => {
  const runner = threads();
  const cancel = new AbortController();
  // A trial is scored without a look at the cancel flag, and this one takes far longer than the grace.
  const request = (frames, method) => ({
    plan: { ...PAPER_TRIAL, side: 500, frames, background: null, seed: 1 },
    settings: settingsFor(method, method === 'GSOC' ? { samples: 30, cameraCompensation: 1 } : {}),
    weighting: 'balanced',
  });
  const stuck = runner.run(tuneTrial, request(1000, 'GSOC'), { signal: cancel.signal });
  await sleep(500);
  const [{ thread }] = runner.seats;
  cancel.abort();
  await expect(stuck).rejects.toMatchObject({ name: 'AbortError' });
  expect(thread.isAlive).toBe(false);
  expect((await runner.run(tuneTrial, request(9, 'NONE'))).score.fitness).toBeGreaterThan(0);
});

async function withScene() {
  const started = await startEngine(threads());
  await started.job('scenes/import', { path: await writeFlight(scratchFolder(), ['a_0']) });
  return started;
}

test('a preview is cancelled by the next, though its request is never aborted', async () => {
  const { api } = await withScene();
  const preview = () => api('classification/scenes/1/preview', SLOW_CLUSTERING);
  const [first, second] = await Promise.allSettled([preview(), preview()]);
  expect(first.reason.message).toBe('A newer request has replaced this one.');
  expect(second.value.method).toBe('isodata');
});

test('quitting while previews and jobs run prints nothing', async () => {
  const { api, engine } = await withScene();
  const printed = vi.spyOn(console, 'error');
  onTestFinished(() => printed.mockRestore());
  await api('reports/draft', {});
  const requests = Promise.allSettled([
    api('classification/scenes/1/preview', SLOW_CLUSTERING),
    api('grades/scenes/1'),
  ]);
  await sleep(5);
  await engine.close();
  expect((await requests).map(({ reason }) => reason?.message)).toEqual(
    Array(2).fill('Bandsight is closing.'),
  );
  expect(printed).not.toHaveBeenCalled();
});

test.skipIf(process.platform !== 'linux')(
  'Ctrl+C ends a command whose own thread is stuck in a task',
  async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'scene.img'), 'x');
    // Reading a pipe that nobody writes to never ends.
    execFileSync('mkfifo', [join(folder, 'scene.hdr')]);
    const command = spawn(process.execPath, [CLI, 'info', join(folder, 'scene.img')]);
    onTestFinished(() => void command.kill('SIGKILL'));
    await sleep(2000);
    expect(readFileSync(`/proc/${command.pid}/stat`, 'utf8')).not.toMatch(/\) Z /);
    command.kill('SIGINT');
    expect(await once(command, 'exit')).toEqual([null, 'SIGINT']);
  },
);
