import { join } from 'node:path';
import { expect } from 'vitest';
import { gradeTargets } from '#main/analysis/grading/grade-targets';
import { BUILT_IN_WEIGHTS } from '#main/shared/grading/grade';
import { seededRandom } from '#main/shared/random';
import { wholeWindow } from '#main/shared/window';
import { bandsightJson } from './cli';
import { writeLabels } from './fields';
import { DRAWINGS, freshPatches } from './outlines';
import { rectangle } from './rasters';
import { scratchFolder } from './scratch';
import { sharedData } from './shared';

export const grade = (source, targets, only?) =>
  gradeTargets(source, targets, { weights: BUILT_IN_WEIGHTS, seed: 1 }, { only });

/** A MUCAD capture without its last band, which is thermal. */
export const withoutThermal = ({ source, ...scene }) => ({
  ...scene,
  source: { ...source, info: { ...source.info, bands: source.info.bands.slice(0, -1) } },
});

/** Each way of drawing moves the mean score by at most 0.25, and hides no bare car or person. */
export async function expectOutlineFree(scenes) {
  async function gradesBy(draw) {
    const grades = [];
    for (const { source, targets } of scenes)
      grades.push(
        ...(await grade(
          source,
          targets.map((target) => ({ ...target, outline: draw(target.outline) })),
        )),
      );
    return grades;
  }
  const exact = await gradesBy((outline) => outline);
  for (const [name, draw] of Object.entries(DRAWINGS)) {
    const drawn = await gradesBy(draw);
    const moves = drawn.flatMap(({ score }, at) => (score ? [score - exact[at].score] : []));
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    console.info(
      `${name}: ${mean(moves).toFixed(2)}, or ${mean(moves.map(Math.abs)).toFixed(2)} each way, over ${moves.length} views`,
    );
    expect(Math.abs(mean(moves)), name).toBeLessThanOrEqual(0.25);
    const bare = [...exact, ...drawn].filter(
      ({ className, grade: letter }) => letter && /car|person/.test(className),
    );
    expect(
      bare.filter(({ grade: letter }) => letter <= 'B'),
      name,
    ).toEqual([]);
  }
}

/** The letters of the targets' own shapes, at fresh places of each capture. */
export async function mucadPatches(scenes, each) {
  const random = seededRandom(71);
  const letters = [];
  for (const { source, targets } of scenes) {
    const patches = freshPatches(
      targets.map(({ outline }) => outline),
      each,
      wholeWindow(source.info),
      targets,
      random,
    );
    letters.push(
      ...(await grade(source, [...patches, ...targets], [...patches.keys()])).map((graded) => graded.grade),
    );
  }
  return letters;
}

/** Windows that hold only grass or only trees. They are model-labelled. */
const GARFIELD = [
  ['early', 'IMG_161122_163244_0002', { x: 40, y: 200, width: 500, height: 500 }],
  ['early', 'IMG_161122_163338_0011', { x: 40, y: 200, width: 600, height: 720 }],
  ['late', 'IMG_161122_165115_0170', { x: 80, y: 50, width: 1100, height: 520 }],
  ['late', 'IMG_161122_165216_0180', { x: 60, y: 50, width: 800, height: 320 }],
];

/** The letters of rectangles of 8 to 40 px, `each` in every window. */
export async function garfieldPatches(each) {
  const random = seededRandom(71);
  const shapes = [
    rectangle(0, 0, 8, 8),
    rectangle(0, 0, 20, 6),
    rectangle(0, 0, 16, 16),
    rectangle(0, 0, 40, 18),
  ];
  const letters = [];
  for (const [folder, name, window] of GARFIELD) {
    const patches = freshPatches(shapes, each, window, [], random);
    const labels = join(scratchFolder(), 'patches.geojson');
    writeLabels(labels, patches);
    const { scenes } = await bandsightJson([
      'grade',
      sharedData(`cards/garfield/${folder}`),
      '--scene',
      name,
      '--targets',
      labels,
    ]);
    letters.push(...scenes[0].targets.map((graded) => graded.grade));
  }
  return letters;
}

export function expectNaturalHidden(letters) {
  const hidden = letters.filter((letter) => letter === 'A' || letter === 'B').length;
  console.info(`Natural patches that earn A or B: ${hidden} of ${letters.length}`);
  expect(hidden / letters.length).toBeGreaterThanOrEqual(0.95);
}
