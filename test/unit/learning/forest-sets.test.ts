import fc from 'fast-check';
import { expect, it } from 'vitest';
import { INSTRUCTION_SETS, selectInstructionSet } from '#main/kernels/addon';
import { binFeatures } from '#main/learning/binning';
import { DEFAULT_FOREST, fitForest } from '#main/learning/forest';
import { forestVoter } from '#main/learning/forest-sets';
import { newPlanes } from '#main/learning/gaussian';
import { addLeaves } from '#main/learning/trees';
import { seededRandom } from '#main/shared/random';

// Few levels give mixed leaves and values on a threshold, and a high power gives thresholds that crowd in one cell.
const forests = fc.record({
  seed: fc.nat(),
  featureCount: fc.integer({ min: 1, max: 5 }),
  classCount: fc.integer({ min: 2, max: 7 }),
  trees: fc.integer({ min: 1, max: 5 }),
  taught: fc.integer({ min: 1, max: 400 }),
  asked: fc.integer({ min: 1, max: 1300 }),
  levels: fc.constantFrom(1, 4, 1000),
  power: fc.constantFrom(1, 9),
});

it('gives the votes of a walk down each tree, under every instruction set', () =>
  fc.assert(
    fc.property(forests, ({ seed, featureCount, classCount, trees, taught, asked, levels, power }) => {
      const random = seededRandom(seed);
      const draw = (length, step) =>
        newPlanes(featureCount, length).map((plane) =>
          plane.map(() => (step * Math.floor((levels * random()) / step) - 1) ** power),
        );
      const classes = Int32Array.from({ length: taught }, () => classCount * random());
      const settings = { ...DEFAULT_FOREST, trees };
      const forest = fitForest(binFeatures(draw(taught, 1)), { classes, classCount }, settings, seed);
      const features = draw(asked, 0.5);
      for (const odd of [Number.NaN, Infinity, -Infinity]) features[0][Math.floor(asked * random())] = odd;
      const walked = newPlanes(classCount, asked);
      addLeaves(forest, features, walked);
      for (const name of INSTRUCTION_SETS) {
        selectInstructionSet(name);
        const votes = newPlanes(classCount, asked);
        forestVoter(forest, featureCount)(features, votes);
        expect(votes.map(String)).toEqual(walked.map(String));
      }
    }),
  ));
