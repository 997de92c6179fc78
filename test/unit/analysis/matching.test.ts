import { createNoise2D } from 'simplex-noise';
import { expect, onTestFinished, test } from 'vitest';
import { findKeypoints } from '#main/analysis/matching/keypoints';
import { matchPictures } from '#main/analysis/matching/match-pictures';
import { INSTRUCTION_SETS, selectInstructionSet } from '#main/kernels/addon';
import { applyHomography, IDENTITY } from '#main/shared/imagery/alignment';
import { seededRandom } from '#main/shared/random';
import { planeOf } from '../../support/rasters';

const SIDE = 300;
const noise = createNoise2D(seededRandom(1));
const heath = (x, y) =>
  100 + 30 * noise(x / 40, y / 40) + 20 * noise(x / 15, 50 + y / 15) + 9 * noise(90 + x / 6, y / 6);

/** A synthetic picture whose point p shows the ground at `toGround` of p, with noise of its own. */
function picture(ground, toGround = IDENTITY, seed = 1) {
  const random = seededRandom(seed);
  const valueAt = (x, y) => ground(...applyHomography(toGround, [x + 0.5, y + 0.5])) + 3 * random();
  return { width: SIDE, height: SIDE, plane: planeOf(SIDE, SIDE, valueAt) };
}

function turned(degrees, scale, [x, y]) {
  const a = scale * Math.cos((degrees * Math.PI) / 180);
  const b = scale * Math.sin((degrees * Math.PI) / 180);
  return [a, -b, x - (SIDE / 2) * (a - b), b, a, y - (SIDE / 2) * (a + b), 2e-5, -4e-5, 1];
}

test.each([
  [0, 1],
  [37, 1.2],
  [90, 0.75],
  [180, 1],
  [251, 1.5],
])(
  'finds a picture turned by %d° and scaled by %d, in other units, to a third of a pixel',
  (degrees, scale) => {
    const truth = turned(degrees, scale, [240, 190]);
    const { transform, matches } = matchPictures(
      picture((x, y) => 40 * heath(x, y) + 5000, truth, 2),
      picture(heath),
    );
    expect(matches.length).toBeGreaterThan(50);
    for (const { from } of matches) {
      const [found, right] = [transform, truth].map((h) => applyHomography(h, from));
      expect(Math.hypot(found[0] - right[0], found[1] - right[1])).toBeLessThan(1 / 3);
    }
  },
);

test.each([
  ['other ground', heath, [900, 900]],
  ['water', () => 20, [200, 150]],
  ['no valid pixels', () => Number.NaN, [200, 150]],
  [
    'rows of crops that are all alike',
    (x, y) => 100 + 40 * Math.sin(x / 2) * (2 + Math.sin(y / 3)),
    [203, 157],
  ],
])('gives no overlap for %s', (_, ground, centre) => {
  expect(matchPictures(picture(ground, turned(0, 1, centre), 2), picture(ground))).toBeNull();
});

test('finds the same keypoints under every instruction set', () => {
  onTestFinished(() => selectInstructionSet(INSTRUCTION_SETS.at(-1)));
  const [first, ...others] = INSTRUCTION_SETS.map((name) => {
    selectInstructionSet(name);
    return findKeypoints(picture(heath), 200);
  });
  expect(first.points).toHaveLength(400);
  for (const other of others) expect(other).toEqual(first);
});
