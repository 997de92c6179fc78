import { describe, expect, it } from 'vitest';
import { gradeTargets } from '#main/analysis/grading/grade-targets';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { PAPER_WEIGHTS } from '#main/shared/grading/grade';
import { MUUFL_MIDDLES, MUUFL_PANELS, withoutWavelengths } from '../support/muufl';
import { rectangle } from '../support/rasters';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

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
    const grades = await gradeTargets(source, targets, { weights: PAPER_WEIGHTS, seed: 1 });
    console.info(
      grades
        .map(({ className, grade, score, reason }) => `${className} ${grade} ${score?.toFixed(1) ?? reason}`)
        .join(', '),
    );
    expect(grades.map(({ grade }) => grade)).toEqual(targets.map(() => expect.stringMatching(/[DEF]/)));
    expect(numbersIn(grades).filter((value) => !Number.isFinite(value))).toEqual([]);
  });

  it('are A or B for nine in ten squares of another small crop', async () => {
    const source = await openSource(describeFile(sharedData('muufl-panels/detect.img')));
    const letters = [];
    for (let at = 0; at < 81; at++) {
      const square = { className: 'ground', outline: rectangle(4 * (at % 9), 4 * Math.floor(at / 9), 4, 4) };
      letters.push((await gradeTargets(source, [square], { weights: PAPER_WEIGHTS, seed: 1 }))[0].grade);
    }
    expect(letters.filter((letter) => letter <= 'B').length / letters.length).toBeGreaterThanOrEqual(0.9);
  });
});
