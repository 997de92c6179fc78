import { beforeAll, describe, expect, it } from 'vitest';
import { LETTERS } from '#main/shared/grading/grade';
import { boundsOf, contains } from '#main/shared/outline';
import { areaOf, intersect, wholeWindow } from '#main/shared/window';
import {
  expectNaturalHidden,
  expectOutlineFree,
  grade,
  mucadPatches,
  withoutThermal,
} from '../support/grading';
import { rectangle } from '../support/rasters';
import { changedSource, mucadScenes } from '../support/scenes';
import { NO_SHARED, onRealData } from '../support/shared';

const step = (graded) => LETTERS.indexOf(graded.grade);

describe.skipIf(NO_SHARED)(onRealData('grades on MUCAD'), () => {
  let scenes = [];
  let views = [];
  const whole = (className) => views.filter((view) => view.className === className && !view.partial);
  const named = (name) => scenes.find((scene) => scene.name === name);

  beforeAll(async () => {
    scenes = await mucadScenes();
    for (const scene of scenes) scene.grades = await grade(scene.source, scene.targets);
    views = scenes.flatMap((scene) => scene.grades);
  });

  it('grades cars, the tarpaulin and the hedge as an observer would', () => {
    expect([views.length, whole('car').length]).toEqual([51, 9]);
    expect(Math.min(...whole('car').map(step))).toBeGreaterThanOrEqual(2);
    expect(Math.min(...whole('grey').map(step))).toBeGreaterThanOrEqual(3);
    expect(Math.max(...views.filter((view) => view.className === 'hedge').map(step))).toBeLessThanOrEqual(2);
  });

  it('gives each view the grade of its worst observer', () => {
    for (const { score, decidedBy, observers } of views)
      expect([score, score]).toEqual([
        observers[decidedBy].score,
        Math.min(...Object.values(observers).map((one) => one.score)),
      ]);
    expect(whole('person').map(({ grade, decidedBy }) => [grade, decidedBy])).toEqual(
      Array(10).fill(['F', 'thermal']),
    );
  });

  it('gives no A in all bands to the hedge, which the detector finds', () => {
    expect(whole('hedge').map(({ observers }) => observers.all.grade)).toEqual(Array(4).fill('B'));
  });

  it('keeps each object within two adjacent letters over its whole views', () => {
    for (const className of new Set(views.map((view) => view.className))) {
      const steps = whole(className).map(step);
      expect(Math.max(...steps) - Math.min(...steps), className).toBeLessThanOrEqual(1);
    }
  });

  it('does not depend on how the outline was drawn, even without heat', () =>
    expectOutlineFree(scenes.map(withoutThermal)));

  it('gives A or B to natural patches', async () =>
    expectNaturalHidden(
      await mucadPatches(
        scenes.filter((_, at) => at % 3 === 0),
        10,
      ),
    ));

  it.each([
    ['grey_green_netir_0', 1, 18, 0],
    ['grass_0', 0, -22, 0],
    ['netgb_0', 0, -36, 0],
  ])('never worsens as a target of %s is blended into the ground beside it', async (name, index, dx, dy) => {
    const { source, targets } = named(name);

    const planes = await source.read(wholeWindow(source.info), 0, [...source.info.bands.keys()]);
    const bounds = boundsOf(targets[index].outline);
    const isInside = (x, y) =>
      areaOf(intersect(bounds, { x, y, width: 1, height: 1 })) &&
      contains(targets[index].outline, [x + 0.5, y + 0.5]);
    const steps = [];
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      const blend = (value, band, x, y) =>
        isInside(x, y)
          ? value + share * (planes[source.info.bands.indexOf(band)][(y + dy) * 512 + x + dx] - value)
          : value;
      steps.push(step((await grade(changedSource(source, blend), targets, [index]))[0]));
    }
    expect(steps).toEqual(steps.toSorted((a, b) => b - a));
    expect(steps.at(-1)).toBeLessThanOrEqual(1);
  });

  it('is unchanged by the scale of reflectance and the unit of heat', async () => {
    const { source, targets, grades } = named('hedge_grey_green_netir_0');
    const rescaled = changedSource(source, (value, { name }) =>
      name === 'lwir' ? 27315 + 12 * value : 1e-5 * value,
    );
    expect((await grade(rescaled, targets)).map(({ score }) => score)).toEqual(
      grades.map(({ score }) => expect.closeTo(score, 3)),
    );
  });

  it('moves a score by less than 0.2 when another target is marked elsewhere', async () => {
    for (const { source, targets, grades } of scenes.filter((_, at) => at % 2 === 0)) {
      const { x, y } = boundsOf(targets[0].outline);
      const other = { className: 'other', outline: rectangle((x + 240) % 480, (y + 240) % 480, 30, 30) };
      expect(
        Math.abs((await grade(source, [...targets, other], [0]))[0].score - grades[0].score),
      ).toBeLessThan(0.2);
    }
  });
});
