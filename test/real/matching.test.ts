import { describe, expect, test } from 'vitest';
import { findKeypoints } from '#main/analysis/matching/keypoints';
import { matchKeypoints } from '#main/analysis/matching/match-pictures';
import { openRasterFile } from '#main/formats/raster-file';
import { readOverview } from '#main/raster/histogram';
import { applyHomography, compose } from '#main/shared/imagery/alignment';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

async function keypointsOf(path) {
  const { planes, ...size } = await readOverview(await openRasterFile(sharedData(path)), [0], 1100);
  return findKeypoints({ ...size, plane: planes[0] });
}
const mucad = (name) => keypointsOf(`mucad/captures/${name}_green.png`);

describe.skipIf(NO_SHARED)(onRealData('matching'), () => {
  test('the way round three captures of MUCAD ends within a pixel of its start', async () => {
    const [a, b, c] = await Promise.all(['hedge_0', 'hedge_car_0', 'netgb_0'].map(mucad));
    const steps = [matchKeypoints(c, a), matchKeypoints(b, c), matchKeypoints(a, b)];
    const [x, y] = applyHomography(compose(...steps.map(({ transform }) => transform)), [256, 256]);
    expect(Math.hypot(x - 256, y - 256)).toBeLessThan(1);
  });

  test('pictures of two places do not overlap', async () => {
    const park = await keypointsOf('cards/garfield/early/IMG_161122_163239_0001_GRE.TIF');
    for (const name of ['grass_0', 'hedge_0', 'person_0'])
      expect(matchKeypoints(park, await mucad(name))).toBeNull();
  });
});
