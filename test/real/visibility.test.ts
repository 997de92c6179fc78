import { describe, expect, it } from 'vitest';
import { INSTRUCTION_SETS } from '#main/kernels/addon';
import { bandsightJson } from '../support/cli';
import { NO_SHARED, onRealData, reference, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('TVI on MUCAD'), () => {
  const bySize = (a, b) => a.class.localeCompare(b.class) || a.pixels - b.pixels;

  it.each(INSTRUCTION_SETS)('matches NumPy to 1e-9 under %s', async (set) => {
    const expected = reference('mucad-tvi.json');
    const { scenes } = await bandsightJson(['tvi', sharedData('mucad')], { BANDSIGHT_ISA: set });
    expect(scenes.map((scene) => scene.name).sort()).toEqual(Object.keys(expected).sort());
    for (const { name, targets } of scenes) {
      const close = (tvi) =>
        Object.fromEntries(Object.entries(tvi).map(([band, value]) => [band, expect.closeTo(value, 11)]));
      const wanted = expected[name].sort(bySize).map((target) => ({ ...target, tvi: close(target.tvi) }));
      expect(targets.sort(bySize).map(({ localTvi: _, ...target }) => target)).toEqual(wanted);
    }
  });

  it('finds by local TVI that EIR exposes the grey tarpaulin, whatever the framing', async () => {
    const { scenes } = await bandsightJson(['tvi', sharedData('mucad')]);
    const views = scenes.flatMap((scene) => scene.targets).filter((target) => target.class === 'grey');
    const best = views.map(
      ({ localTvi }) => Object.keys(localTvi).sort((a, b) => localTvi[b] - localTvi[a])[0],
    );
    expect(best).toEqual(Array(5).fill('eir'));
  });
});
