import { describe, expect, it } from 'vitest';
import { gradeTargets } from '#main/analysis/grading/grade-targets';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { BUILT_IN_WEIGHTS } from '#main/shared/grading/grade';
import { boxOutline } from '#main/shared/outline';
import { areaOf, intersect } from '#main/shared/window';
import { expectNaturalHidden, expectOutlineFree } from '../support/grading';
import { MUUFL_MIDDLES, MUUFL_PANELS, withoutWavelengths } from '../support/muufl';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

/** The panels and the small white things of the `detect` crop, as its true colours show them. They are model-labelled. */
const OBJECTS = [
  [1, 3, 4, 4],
  [0, 8, 1, 3],
  [24, 3, 5, 3],
  [17, 10, 2, 2],
  [21, 19, 2, 2],
  [6, 16, 1, 2],
  [10, 26, 1, 1],
].map(([x, y, width, height]) => ({ x, y, width, height }));

const numbersIn = (value) =>
  typeof value === 'number'
    ? [value]
    : typeof value === 'object'
      ? Object.values(value ?? {}).flatMap(numbersIn)
      : [];

describe.skipIf(NO_SHARED)(onRealData('grades on MUUFL'), () => {
  it.each([
    ['all outlined', 'with', MUUFL_PANELS],
    ['all outlined', 'without', MUUFL_PANELS],
    ['one outlined', 'with', MUUFL_PANELS.slice(0, 1)],
    ['marked in the middle', 'with', MUUFL_MIDDLES],
  ])('are poor for cloth panels on grass, %s, %s wavelengths', async (_, kind, targets) => {
    const path = kind === 'with' ? sharedData('muufl-panels/panels.img') : withoutWavelengths('panels');
    const source = await openSource(describeFile(path));
    expect(source.info.bands[0].wavelengthNm === null).toBe(kind === 'without');
    const grades = await gradeTargets(source, targets, { weights: BUILT_IN_WEIGHTS, seed: 1 });
    console.info(
      grades
        .map(({ className, grade, score, reason }) => `${className} ${grade} ${score?.toFixed(1) ?? reason}`)
        .join(', '),
    );
    expect(grades.map(({ grade }) => grade)).toEqual(targets.map(() => expect.stringMatching(/[DEF]/)));
    expect(numbersIn(grades).filter((value) => !Number.isFinite(value))).toEqual([]);
  });

  it('do not depend on how a panel was outlined', async () => {
    const source = await openSource(describeFile(sharedData('muufl-panels/panels.img')));
    // One at a time, since four outlines that are 5 px too wide cover the whole crop.
    await expectOutlineFree(MUUFL_PANELS.map((panel) => ({ source, targets: [panel] })));
  });

  it('are A or B for the natural squares of another small crop, and not for a small panel in one', async () => {
    const source = await openSource(describeFile(sharedData('muufl-panels/detect.img')));
    const letters = { natural: [], holding: [] };
    for (let at = 0; at < 81; at++) {
      const square = { x: 4 * (at % 9), y: 4 * Math.floor(at / 9), width: 4, height: 4 };
      const [{ grade }] = await gradeTargets(source, [{ className: 'ground', outline: boxOutline(square) }], {
        weights: BUILT_IN_WEIGHTS,
        seed: 1,
      });
      letters[OBJECTS.some((object) => areaOf(intersect(object, square))) ? 'holding' : 'natural'].push(
        grade,
      );
    }
    expectNaturalHidden(letters.natural);
    expect(letters.holding.filter((letter) => letter >= 'D').length).toBeGreaterThan(
      letters.holding.length / 2,
    );
  });
});
