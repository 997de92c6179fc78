import { expect, test } from 'vitest';
import { createSample } from '#main/project/sample';
import { startEngine } from '../../support/engine';
import { scratchFolder } from '../../support/scratch';

test('the sample is made without a warning or an edit, and an edit made meanwhile can be undone', {
  timeout: 90_000,
}, async () => {
  const { engine, api } = await startEngine();
  engine.jobs.start('sample', 'Sample', async (work) => {
    await createSample(scratchFolder(), engine.project, work);
    return 'Done.';
  });
  await expect.poll(() => api('scenes'), { timeout: 60_000 }).not.toEqual([]);
  await api('classes/group', { from: null, to: 'mine' });
  expect(engine.jobs.list()[0].state).toBe('running');
  await engine.jobs.settled();
  expect(engine.jobs.list().map(({ state, warnings }) => [state, warnings])).toEqual([['done', []]]);

  const scenes = await api('scenes');
  await api('history/undo', {});
  expect((await api('classes')).groups).not.toContain('mine');
  expect((await api('history')).undo).toBeNull();
  expect(await api('scenes')).toEqual(scenes);
});
