import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bandsightJson } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, reference, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('band prediction on MUCAD'), { timeout: 180_000 }, () => {
  const mucad = sharedData('mucad');

  test('the context state matches scikit-image and Mahotas', async () => {
    const expected = reference('mucad-context.json');
    const { scenes } = await bandsightJson(['context', mucad]);
    expect(scenes).toHaveLength(23);
    for (const { name, context } of scenes) {
      for (const [i, value] of expected[name].entries()) {
        expect(Math.abs(context[i] - value), `${name} ${i}`).toBeLessThan(
          i < 18 ? 2e-3 : 1e-6 * Math.abs(value),
        );
      }
    }
  });

  test('the model that is used beats the static order by 10 points on held-out sites', async () => {
    const model = join(scratchFolder(), 'model');
    const [any] = (await bandsightJson(['train', mucad, '--out', model, '--grid', 'paper'])).groups;
    const top1 = (kind) => any.models.find((score) => score.kind === kind).accuracy[0][0];
    expect(any.split).toBe('site');
    expect(top1(any.best) - top1('static')).toBeGreaterThan(0.1);
    const { scenes } = await bandsightJson(['recommend', mucad, '--model', model, '--group', 'Gray']);
    expect(scenes[0].bands.toSorted()).toEqual(['blue', 'eir', 'green', 'lwir', 'nir', 'red']);
  });

  test('the optimised index beats the best band on held-out sites', async () => {
    const { tvi } = await bandsightJson(['index', 'optimise', mucad]);
    expect(tvi.test).toBeGreaterThan(tvi.bestBandTest);
  });
});
