import { expect, test } from 'vitest';
import { alignBands } from '#main/analysis/imagery/align-bands';
import { applyHomography } from '#main/shared/imagery/alignment';
import { seededRandom } from '#main/shared/random';
import { syntheticSource } from '../../support/rasters';

import { ground, shifted, WARPS } from '../../support/shifted';

test.each(Object.keys(WARPS))('a known %s is undone to within 0.1 px', async (motion) => {
  const { bands } = await alignBands(shifted(WARPS[motion]), { motion });
  for (const point of [
    [40, 40],
    [360, 40],
    [200, 160],
    [40, 280],
    [360, 280],
  ]) {
    const [x, y] = applyHomography(WARPS[motion], applyHomography(bands[1].warp, point));
    expect(Math.hypot(x - point[0], y - point[1])).toBeLessThan(0.1);
  }
});

test('a band with nothing in common stays as it is', async () => {
  const { bands } = await alignBands(syntheticSource(200, 200, { green: ground, nir: seededRandom(2) }), {});
  expect(bands[1]).toMatchObject({ isAligned: false, offset: [0, 0] });
});
