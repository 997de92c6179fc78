import { expect, it } from 'vitest';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { writeFlight } from '../../../support/captures';
import { startEngine } from '../../../support/engine';
import { scratchFolder } from '../../../support/scratch';

async function searched() {
  const started = await startEngine();
  await started.job('scenes/import', { path: await writeFlight(scratchFolder(), ['a_0']) });
  const search = (settings = {}) =>
    started.job('detection/run', { sceneIds: [1], settings: { ...DEFAULT_DETECTOR, ...settings } });
  await search();
  const judge = ({ id }, verdict, className = 'net') =>
    started.api(
      'detection/objects',
      { viewIds: [id], verdict, ...(verdict === 'confirmed' && { className }) },
      'PUT',
    );
  const classes = async () => (await started.api('scenes/1')).targets.map(({ className }) => className);
  return {
    ...started,
    search,
    judge,
    classes,
    candidates: () => started.api('detection/scenes/1/candidates'),
  };
}

it("never repeats or removes the analyst's own target", async () => {
  const { candidates, judge, classes } = await searched();
  const [onCar] = await candidates();
  expect(onCar).toMatchObject({ verdict: 'confirmed', targetId: 1 });
  await judge(onCar, 'rejected');
  await judge(onCar, 'confirmed', 'car');
  expect(await classes()).toEqual(['car']);
});

it('makes a target on confirming, takes it back on undoing, and keeps verdicts over another run', async () => {
  const { candidates, judge, classes, search } = await searched();
  const [first, second] = (await candidates()).filter(({ verdict }) => verdict === 'open');
  await judge(first, 'confirmed');
  await judge(first, 'confirmed', 'tent');
  await judge(second, 'rejected');
  expect(await classes()).toEqual(['car', 'tent']);
  const before = await candidates();
  await search();
  expect((await candidates()).map(({ x, y, verdict }) => [x, y, verdict])).toEqual(
    before.map(({ x, y, verdict }) => [x, y, verdict]),
  );
  await judge(first, 'open');
  expect(await classes()).toEqual(['car']);
  expect(await search({ method: 'learned' })).toMatchObject({
    state: 'failed',
    message: expect.stringContaining('3 confirmed and 3 rejected'),
  });
});
