import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { shareBeaten } from '#main/analysis/detection/evaluation';
import { holdBands } from '#main/raster/hold-bands';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { expectedFalseAlarms } from '#main/shared/detection/ground-model';
import { boundsOf, contains } from '#main/shared/outline';
import { areaOf, growWindow, intersect, wholeWindow } from '#main/shared/window';
import { findImagery } from '#main/terminal/find-imagery';
import { croppedSource, groundOf, searchSource, standingOut } from '../support/detection';
import { mucadScenes } from '../support/scenes';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

const open = (path) => openSource(describeFile(sharedData(path)));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const holds = ({ x, y, width, height }, at) =>
  at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;

async function searchEach(scenes, settings = {}) {
  const searches = [];
  for (const scene of scenes) searches.push({ ...scene, ...(await searchSource(scene.source, settings)) });
  return searches;
}

/** Where the model of the ground expects each of `counts` false alarms, how many there are. */
function countedFalseAlarms(title, searches, boxesOf, counts) {
  const ground = groundOf(searches);
  const expected = searches.flatMap((search) =>
    search.candidates
      .filter((candidate) => !boxesOf(search).some((box) => holds(growWindow(box, 4), candidate)))
      .map(({ score }) => expectedFalseAlarms(ground, score)),
  );
  const counted = counts.map((count) => expected.filter((value) => value <= count).length);
  console.info(`${title}: ${counted.join(', ')} false alarms where ${counts.join(', ')} are expected`);
  return counted.map((count, at) => count / counts[at]);
}

describe.skipIf(NO_SHARED)(onRealData('the default detector on MUCAD'), () => {
  const isTuning = ({ name }) => /^(grey_green_netir|netgb_car|person|hedge)_\d/.test(name);
  const boxesOf = ({ targets }) => targets.map(({ outline }) => boundsOf(outline));
  const targetAt = ({ targets }, { x, y }) =>
    targets.find(({ outline }) => contains(outline, [x + 0.5, y + 0.5]));
  const found = (targets) => new Set(targets.filter(Boolean)).size;
  const inFirstTen = (searches) =>
    found(
      searches.flatMap((search) =>
        search.candidates.slice(0, 10).map((candidate) => targetAt(search, candidate)),
      ),
    );
  let scenes = [];
  let searches = [];
  beforeAll(async () => {
    scenes = (await mucadScenes()).map((scene) => ({ ...scene, source: holdBands(scene.source) }));
    searches = await searchEach(scenes);
  });

  it('puts the targets at the head of the whole flight’s list, and ends the short list soon after', () => {
    const list = searches
      .flatMap((search) =>
        search.candidates.map((one) => ({ ...one, search, target: targetAt(search, one) })),
      )
      .sort((a, b) => b.score - a.score);
    const inFirst = (count, keep = (_) => true) =>
      found(list.slice(0, count).map(({ search, target }) => keep(search) && target));
    const short = standingOut(searches).length;
    console.info(
      `First 70: ${inFirst(70)} of 51, and ${inFirst(70, (search) => !isTuning(search))} of 27 held out. ` +
        `First ten: ${inFirstTen(searches)}. Short list: ${inFirst(short)} among ${short}`,
    );
    expect(inFirst(70)).toBeGreaterThanOrEqual(47);
    expect(inFirstTen(searches)).toBeGreaterThanOrEqual(49);
    expect(inFirst(short)).toBeGreaterThanOrEqual(45);
    expect(short).toBeLessThanOrEqual(80);
  });

  it('expects as many false alarms as there are, within a factor of two', () => {
    const heldOut = searches.filter((search) => !isTuning(search));
    for (const ratio of countedFalseAlarms('MUCAD, held out', heldOut, boxesOf, [10, 30, 100]))
      expect(Math.abs(Math.log2(ratio))).toBeLessThanOrEqual(1);
  });

  it('finds most targets with the colour camera alone', async () => {
    const colour = await searchEach(scenes, { bands: ['vis.red', 'vis.green', 'vis.blue'] });
    const heldOut = colour.filter((search) => !isTuning(search));
    console.info(`Colour alone: ${inFirstTen(colour)} of 51, and ${inFirstTen(heldOut)} of 27 held out`);
    countedFalseAlarms('Colour alone, held out', heldOut, boxesOf, [10, 30, 100]);
    expect(inFirstTen(colour)).toBeGreaterThanOrEqual(38);
  });

  it.each([6, 100])('still finds them when the size sought is wrong by four: %i px', async (value) => {
    const some = scenes.filter((_, at) => at % 3 === 1);
    const wrong = await searchEach(some, { size: { value, unit: 'px' } });
    const count = some.flatMap(({ targets }) => targets).length;
    console.info(`Sought at ${value} px: ${inFirstTen(wrong)} of ${count}`);
    expect(inFirstTen(wrong)).toBeGreaterThanOrEqual(0.75 * count);
  });

  it('lists under one thing for each half of a capture that holds no target', async () => {
    const halves = [0, 256].flatMap((start) => [
      { x: start, y: 0, width: 256, height: 512 },
      { x: 0, y: start, width: 512, height: 256 },
    ]);
    const empty = await searchEach(
      scenes.flatMap((scene) => {
        const half = halves.find((one) =>
          boxesOf(scene).every((box) => !areaOf(intersect(growWindow(box, 12), one))),
        );
        return half ? { source: croppedSource(scene.source, half) } : [];
      }),
      { size: { value: 25, unit: 'px' } },
    );
    const listed = empty.filter((search) => standingOut([search]).length > 0).length;
    console.info(
      `Empty halves: ${listed} of ${empty.length} list anything; as one flight, ${standingOut(empty).length}`,
    );
    expect(listed).toBeLessThan(empty.length / 2);
    expect(standingOut(empty).length).toBeLessThan(empty.length);
  });
});

describe.skipIf(NO_SHARED)(onRealData('the default detector'), () => {
  it('ranks the pixels of four cubes better than RX does, even with the size wrong by four', async () => {
    const variants = [
      {},
      { size: { value: 1.5, unit: 'px' } },
      { size: { value: 24, unit: 'px' } },
      { method: 'rx' },
    ];
    const onTarget = [];
    const aucs = variants.map(() => []);
    for (const name of ['airport-1', 'beach-2', 'urban-3', 'urban-5']) {
      const source = holdBands(await open(`anomalies/${name}.tif`));
      const whole = wholeWindow(source.info);
      const [truth] = await (await open(`anomalies/${name}_truth.png`)).read(whole, 0, [0]);
      for (const [at, settings] of variants.entries()) {
        const search = await searchSource(source, settings, { top: 20 });
        if (at === 0)
          onTarget.push(standingOut([search]).filter(({ x, y }) => truth[y * whole.width + x]).length);
        const [scores] = await search.scores.read(whole, 0, [0]);
        const ground = scores.filter((_, pixel) => !truth[pixel]).sort();
        aucs[at].push(
          mean([...scores.filter((_, pixel) => truth[pixel])].map((score) => shareBeaten(ground, score))),
        );
      }
    }
    const [usual, small, large, rx] = aucs.map(mean);
    console.info(
      `Cubes: ${aucs[0].map((auc) => auc.toFixed(3))}; means ${aucs.map((own) => mean(own).toFixed(4))}`,
    );
    console.info(`Targets in each cube’s short list of at most 20: ${onTarget}`);
    expect(Math.min(...onTarget)).toBeGreaterThanOrEqual(5);
    expect(usual).toBeGreaterThanOrEqual(0.975);
    expect(Math.min(small, large)).toBeGreaterThan(rx);
  });

  it('finds people in thermal pictures, given five spare candidates in each', async () => {
    const { images, annotations } = JSON.parse(readFileSync(sharedData('thermal-people/boxes.json'), 'utf8'));
    const scenes = await Promise.all(
      images.map(async ({ id, file_name: name }) => ({
        // The name holds the height, m. The pictures from 60 and 120 m were tuned on.
        isTuning: /^\d_(60|120)_/.test(name),
        source: await open(`thermal-people/${name}`),
        boxes: annotations
          .filter((box) => box.image_id === id)
          .map(({ bbox: [x, y, width, height], category_id: kind }) => ({
            x,
            y,
            width,
            height,
            isPerson: kind === 1,
          })),
      })),
    );
    const searches = await searchEach(scenes);
    const people = searches.flatMap(({ boxes, candidates, isTuning }) =>
      boxes
        .filter(({ isPerson }) => isPerson)
        .map((box) => ({
          isTuning,
          isFound: candidates.slice(0, boxes.length + 5).some((one) => holds(box, one)),
        })),
    );
    const [all, heldOut] = [people, people.filter(({ isTuning }) => !isTuning)].map((some) => {
      const count = some.filter(({ isFound }) => isFound).length;
      console.info(`Thermal: ${count} of ${some.length} people`);
      return count / some.length;
    });
    expect(all).toBeGreaterThanOrEqual(0.9);
    expect(heldOut).toBeGreaterThanOrEqual(0.8);
    for (const ratio of countedFalseAlarms('Thermal', searches, ({ boxes }) => boxes, [10, 30, 100]))
      expect(ratio).toBeLessThanOrEqual(2);
  });

  describe('on Garfield', () => {
    /** The cars of each capture in turn, as x and y. They are model-labelled. The first six captures were tuned on. */
    const CARS = [
      [922, 285],
      [688, 206, 818, 394, 528, 345, 624, 717],
      [680, 838],
      [970, 127, 756, 118],
      [496, 258, 680, 362, 418, 440],
      [158, 698, 428, 800, 262, 536],
      [1144, 678, 868, 454, 1152, 552, 1052, 742, 536, 250],
      [160, 308, 91, 386, 98, 504, 340, 526],
      [885, 455, 1164, 501, 1164, 652, 1082, 708],
      [572, 138, 482, 212, 484, 334, 798, 376],
      [572, 712, 484, 798, 486, 902],
      [38, 452, 308, 514, 306, 650, 216, 720],
    ];
    /** Captures, and windows of them that hold only grass or only trees. They are model-labelled. */
    const PLAIN = [
      [2, { x: 40, y: 200, width: 500, height: 500 }],
      [3, { x: 40, y: 200, width: 600, height: 720 }],
      [10, { x: 80, y: 50, width: 1100, height: 520 }],
      [11, { x: 60, y: 50, width: 800, height: 320 }],
    ];
    const SIZE = { size: { value: 22, unit: 'px' } };
    let scenes = [];
    beforeAll(async () => {
      const found = await findImagery(sharedData('cards/garfield'), {}, new Work(inlineRunner));
      scenes = await Promise.all(found.map(async ({ source }) => ({ source: await openSource(source) })));
    });

    it('has each capture’s cars among its first candidates', async () => {
      const ranks = (await searchEach(scenes, SIZE)).map(({ candidates }, at) =>
        CARS[at].flatMap((x, place) => {
          if (place % 2) return [];
          return (
            candidates.findIndex((one) => Math.hypot(one.x - x, one.y - CARS[at][place + 1]) < 24) + 1 ||
            Infinity
          );
        }),
      );
      const within = (count, from = 0) =>
        ranks
          .slice(from)
          .flat()
          .filter((rank) => rank <= count).length;
      console.info(
        `Cars: ${within(10)} of ${within(Infinity)} in the first ten, ${within(40)} in the first 40; held out, ${within(10, 6)} of ${within(Infinity, 6)}`,
      );
      expect(within(10)).toBeGreaterThanOrEqual(32);
      expect(within(40)).toBe(within(Infinity));
    });

    it('lists at most three things for each window of grass or trees', async () => {
      const plain = await searchEach(
        PLAIN.map(([at, window]) => ({ source: croppedSource(scenes[at].source, window) })),
        SIZE,
      );
      console.info(`Grass and trees: ${standingOut(plain).length} listed`);
      countedFalseAlarms('Grass and trees', plain, () => [], [10, 30, 100]);
      expect(standingOut(plain).length).toBeLessThanOrEqual(3 * plain.length);
    });
  });
});
