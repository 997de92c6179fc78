import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { metresFrom } from '#main/shared/georeference';
import { compare, garfieldCars, moveMucadTargets, pixelAuc, readFirstBand } from '../support/change';
import { bandsightJson } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

const PAIRS = {
  taizhou: ['2000TM', '2003TM'],
  'szada-1': ['before.png', 'after.png'],
  'tiszadob-3': ['before.png', 'after.png'],
};

async function compared(pair, settings) {
  const out = join(scratchFolder(), 'scores.tif');
  const [before, after] = PAIRS[pair].map((file) => sharedData(`change/${pair}/${file}`));
  return { ...(await compare(before, after, { ...settings, out })), ...(await readFirstBand(out)) };
}

describe.skipIf(NO_SHARED)(onRealData('change'), () => {
  // The second figure is that of an independent IR-MAD in NumPy, which does not register the pictures.
  test.each([
    ['taizhou', 0.995, 0.995],
    ['szada-1', 0.836, 0.93],
    ['tiszadob-3', 0.642, 0.7],
  ])('on %s, IR-MAD has an AUC near %d, and the default at least that and %d', async (pair, known, goal) => {
    const maskOf = async (name) => (await readFirstBand(sharedData(`change/${pair}/${name}.png`))).plane;
    const changed = await maskOf('change');
    const unchanged = pair === 'taizhou' ? await maskOf('unchanged') : changed.map((value) => 255 - value);
    const aucOf = async (method) =>
      pixelAuc(
        (await compared(pair, { method })).plane,
        (at) => changed[at] > 127,
        (at) => unchanged[at] > 127,
      );
    const classical = await aucOf('irmad');
    const own = await aucOf('default');
    console.info(`${pair}: IR-MAD ${classical.toFixed(4)}, default ${own.toFixed(4)}`);
    expect(Math.abs(classical - known)).toBeLessThan(0.02);
    expect(own).toBeGreaterThanOrEqual(Math.max(classical, goal));
  });

  test('the unweighted MAD of Taizhou is that of Orfeo Toolbox', async () => {
    // From otbcli_MultivariateAlterationDetector: its correlations, and the sum of its squared bands over their variances.
    const correlations = [0.813041, 0.713781, 0.542166, 0.476108, 0.305496, 0.113582];
    const pixels = [
      [0, 0, 2.6996],
      [57, 301, 1.8835],
      [200, 200, 4.1042],
      [333, 48, 5.9262],
      [151, 301, 1296.399],
    ];
    const { model, plane, width } = await compared('taizhou', { method: 'mad', registered: true });
    expect(model.mad.correlations).toEqual(correlations.map((value) => expect.closeTo(value, 5)));
    for (const [x, y, value] of pixels) expect(plane[y * width + x] / value).toBeCloseTo(1, 3);
  });

  test('the three cars that come and go at Garfield lead the list, each of its kind', async () => {
    const cards = ['early', 'late'].map((name) => sharedData(`cards/garfield/${name}`));
    const { changes, compared: ground } = await bandsightJson(['change', ...cards]);
    const found = (await garfieldCars()).map(({ place }) => {
      const misses = changes.map(({ longitude, latitude }) =>
        Math.hypot(...metresFrom(place, [longitude, latitude])),
      );
      const rank = misses.findIndex((miss) => miss < 3);
      return { rank, kind: changes[rank]?.kind, miss: misses[rank] };
    });
    console.info(`Garfield, ${changes.length} changes:`, found);
    expect(found.map(({ kind }) => kind)).toEqual(['gone', 'appeared', 'appeared']);
    expect(Math.max(...found.map(({ rank }) => rank))).toBeLessThan(5);
    expect(changes.length).toBeLessThan(10);
    expect(ground.share).toBeLessThan(0.85);
  });

  test('a real net that is moved in a copy with other gains, noise and a shift is the first change', async () => {
    const outcomes = await moveMucadTargets(({ name }) => name.startsWith('netgb_car'));
    expect(outcomes.map(({ isFirst, others }) => [isFirst, others])).toEqual([
      [true, 0],
      [true, 0],
    ]);
  });

  test('pictures of two places are refused', async () => {
    await expect(
      compare(sharedData('change/szada-1/before.png'), sharedData('change/tiszadob-3/after.png')),
    ).rejects.toThrow('could not be registered');
  });
});
