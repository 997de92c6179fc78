import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '#main/shared/random';
import { startEngine } from '../../../support/engine';
import { writeEnvi } from '../../../support/envi';
import { rectangle, syntheticSource } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';

/** More than the screen grades while it waits, so that they stay pending. */
const IN_GROUP = 18;

test('a new target makes only its neighbours’ grades stale, and the rest are what grading afresh gives', async () => {
  const random = seededRandom(1);
  const noise = (level) => () => level + 10 * random();
  const path = await writeEnvi(
    join(scratchFolder(), 'strip.img'),
    syntheticSource(2600, 300, { green: noise(60), red: noise(40), nir: noise(150) }),
  );
  const target = (x, y) => ({ className: 'net', note: '', outline: rectangle(x, y, 8, 6) });
  const group = (left) =>
    Array.from({ length: IN_GROUP }, (_, at) => target(left + 60 * (at % 6), 60 + 70 * Math.floor(at / 6)));
  const both = [...group(60), ...group(2200)];
  const added = target(90, 90);
  async function graded(save) {
    const { api, done } = await startEngine();
    await done('scenes/import', { path });
    await api('targets/1', { remove: [], save });
    await done('grades/run', { sceneIds: [1] });
    return api;
  }
  const gradesIn = async (api) => (await api('grades/scenes/1')).targets.map(({ graded }) => graded);

  const api = await graded(both);
  await api('targets/1', { remove: [], save: [added] });
  const kept = await gradesIn(api);
  expect(kept.map(Boolean)).toEqual([...Array(IN_GROUP).fill(false), ...Array(IN_GROUP).fill(true), false]);
  const afresh = await gradesIn(await graded([...both, added]));
  expect(kept.slice(IN_GROUP, -1)).toEqual(afresh.slice(IN_GROUP, -1));
});
