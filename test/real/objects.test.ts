import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { metresApart } from '#main/analysis/join-views';
import { bandsightJson } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, sharedData } from '../support/shared';

/** Every car of Garfield's car park, model-labelled in the pixels of one picture, and whether it comes or leaves. */
const PICTURE = 'early/IMG_161122_163239_0001_GRE.TIF';
const CARS = [
  [688, 206, false],
  [818, 394, false],
  [528, 345, true],
  [624, 717, true],
  [467, 433, true],
  [804, 274, true],
];
/** Half a car's length, m. */
const ON_CAR = 2.3;

it.skipIf(NO_SHARED)(
  'Garfield’s short list holds each parked car once, and says which came or left',
  async () => {
    const card = sharedData('cards/garfield');
    const table = `${scratchFolder()}/cars.csv`;
    writeFileSync(table, ['file,x,y', ...CARS.map(([x, y]) => `${PICTURE},${x},${y}`)].join('\n'));
    const { points } = await bandsightJson(['place', card, '--points', table]);
    const { objects, shortList, groundSearched } = await bandsightJson(['detect', card]);
    const lonLatOf = ({ longitude, latitude }) => [longitude, latitude];
    const found = points.map((car) =>
      objects
        .slice(0, Math.max(40, shortList))
        .flatMap(({ moved, ...object }, at) =>
          metresApart(lonLatOf(car), lonLatOf(object)) < ON_CAR ? { rank: at + 1, moved } : [],
        ),
    );
    console.log(
      `Cars at ${found.flat().map(({ rank }) => rank)} of ${shortList}, and ${objects.length} in all, in ${groundSearched.hectares.toFixed(1)} ha`,
    );
    expect(found).toMatchObject(CARS.map(([, , moved]) => [{ moved }]));
    expect(Math.max(...found.flat().map(({ rank }) => rank))).toBeLessThanOrEqual(Math.min(40, shortList));
    expect(shortList).toBeLessThanOrEqual(80);
  },
  120_000,
);
