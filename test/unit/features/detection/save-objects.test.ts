import { expect, it } from 'vitest';
import { positionOf } from '#main/analysis/detection/ground-views';
import { searchKey } from '#main/features/detection/in-project/candidates';
import { saveObjects } from '#main/features/detection/in-project/save-objects';
import { scaledRevision } from '#main/shared/scene';
import { listScenesOfFlight } from '#main/store/scenes';
import { withField, writeField } from '../../../support/fields';
import { rectangle } from '../../../support/rasters';

/** A flight of three scenes. An object is a square in each, `[x, y, side, contrast]`, and the last is strongest. */
async function flight() {
  const { engine, api, done, folder } = await withField();
  for (const seed of [2, 3]) await writeField(`${folder}/flight/field${seed}.img`, { seed });
  await done('scenes/import', { path: `${folder}/flight` });
  const { project } = engine;
  const scenes = listScenesOfFlight(project, 1);
  const viewOf = ([x, y, side, nir = 3], at) => ({
    sceneId: scenes[at].id,
    search: { method: 'default', bands: null, key: searchKey(project, scaledRevision(scenes[at]), null) },
    candidate: () => ({
      ...{ x, y, score: 9, pixels: side ** 2, sizeM: null, band: 'nir', contrasts: { nir } },
      outline: rectangle(x - side / 2, y - side / 2, side, side),
    }),
  });
  const figures = { score: 9, falseAlarmsPerHectare: null, isShortListed: true, looks: 3, moved: false };
  async function found(...things) {
    const objects = things.map((squares) => ({
      ...figures,
      ...positionOf([]),
      views: squares.map(viewOf).toReversed(),
    }));
    const sceneIds = scenes.map(({ id }) => id);
    project.history.housekeeping(() => saveObjects(project, null, sceneIds, objects));
    return (await api('detection/flights/1/objects')).objects;
  }
  const say = ({ views }, verdict) =>
    api('detection/objects', { viewIds: views.map(({ id }) => id), verdict }, 'PUT');
  return { found, say };
}

const thrice = (square) => [square, square, square];
const gist = (objects) => objects.map(({ verdict, views }) => [verdict, views.length]);

it('does not reject a small thing that a later search finds within a wide one that was rejected', async () => {
  const { found, say } = await flight();
  await say((await found(thrice([30, 30, 40])))[0], 'rejected');
  expect(gist(await found(thrice([32, 31, 30])))).toEqual([['rejected', 3]]);
  expect(gist(await found(thrice([20, 20, 6])))).toEqual([
    ['rejected', 3],
    ['open', 3],
  ]);
});

it('asks again where a new capture shows something else on a place that was rejected', async () => {
  const { found, say } = await flight();
  const marking = [30, 30, 10];
  await say((await found([marking, marking]))[0], 'rejected');
  expect(gist(await found(thrice(marking)))).toEqual([['rejected', 3]]);
  expect(gist(await found([marking, marking, [30, 30, 10, -20]]))).toEqual([
    ['rejected', 2],
    ['open', 3],
  ]);
});

it.each(['confirmed', 'rejected'])(
  'keeps a neighbour that shares one outline with a %s object',
  async (verdict) => {
    const { found, say } = await flight();
    const first = [
      [20, 20, 10],
      [20, 20, 10],
      [24, 20, 18],
    ];
    await say((await found(first))[0], verdict);
    for (const things of [
      [first, thrice([30, 20, 10])],
      [thrice([30, 20, 10]), first],
    ])
      expect(gist(await found(...things))).toEqual([
        [verdict, 3],
        ['open', 3],
      ]);
  },
);
