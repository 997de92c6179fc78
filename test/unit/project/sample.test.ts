import { expect, test } from 'vitest';
import { createSample } from '#main/project/sample';
import { startEngine } from '../../support/engine';
import { scratchFolder } from '../../support/scratch';

test('the sample project is made without a warning', { timeout: 90_000 }, async () => {
  const { engine } = await startEngine();
  engine.jobs.start('sample', 'Sample', async (work) => {
    await createSample(scratchFolder(), engine.project, work);
    return 'Done.';
  });
  await engine.jobs.settled();
  expect(engine.jobs.list().map(({ state, warnings }) => [state, warnings])).toEqual([['done', []]]);
});
