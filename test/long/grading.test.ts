import { describe, it } from 'vitest';
import {
  expectNaturalHidden,
  expectOutlineFree,
  garfieldPatches,
  mucadPatches,
  withoutThermal,
} from '../support/grading';
import { mucadScenes } from '../support/scenes';
import { NO_SHARED, onRealData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('grades on all of MUCAD and Garfield'), () => {
  describe.each([
    ['six', (scene) => scene],
    ['five', withoutThermal],
  ])('with %s bands', (_, narrow) => {
    it('do not depend on how the outline was drawn', async () =>
      expectOutlineFree((await mucadScenes()).map(narrow)));
    it('are A or B for natural patches', async () =>
      expectNaturalHidden(await mucadPatches((await mucadScenes()).map(narrow), 12)));
  });
  it('are A or B for the grass and trees of Garfield', async () =>
    expectNaturalHidden(await garfieldPatches(60)));
});
