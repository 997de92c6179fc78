import fc from 'fast-check';
import { expect, it } from 'vitest';
import { regionKernels } from '#main/kernels/regions';
import { bandRanges } from '#main/raster/band-ranges';
import { connectRuns } from '#main/raster/connected-regions';
import { emptyMask, fillOutline } from '#main/raster/mask';
import { traceOutline } from '#main/raster/trace-outline';
import { syntheticSource } from '../../support/rasters';

const window = { x: 3, y: 5, width: 11, height: 9 };
const anyCells = fc
  .uint8Array({ minLength: 99, maxLength: 99, max: 3 })
  .map((cells) => cells.map((cell) => Number(cell > 0)));

it('traces any mask to an outline that fills back to it', () =>
  fc.assert(
    fc.property(anyCells, (cells) => {
      const filled = emptyMask(window);
      fillOutline(filled, traceOutline({ window, cells }), 1);
      expect(filled.cells).toEqual(cells);
    }),
  ));

it('measures exact distances to the nearest cell', () =>
  fc.assert(
    fc.property(fc.array(fc.nat(98), { minLength: 1, maxLength: 6 }), (set) => {
      const distances = new Float32Array(99);
      regionKernels.squaredDistances(
        Uint8Array.from(distances, (_, i) => Number(set.includes(i))),
        11,
        9,
        distances,
      );
      const squared = (i, j) => ((i % 11) - (j % 11)) ** 2 + (Math.floor(i / 11) - Math.floor(j / 11)) ** 2;
      expect(distances).toEqual(distances.map((_, i) => Math.min(...set.map((j) => squared(i, j)))));
    }),
  ));

it('joins runs across corners, but not across labels or gaps', () => {
  const runs = [
    [0, 0, 2, 1],
    [0, 5, 6, 1],
    [1, 2, 4, 1],
    [1, 4, 6, 2],
    [3, 2, 4, 1],
  ].map(([y, start, end, label]) => ({ y, start, end, label }));
  expect(connectRuns(runs)).toEqual([[runs[0], runs[2]], [runs[1]], [runs[3]], [runs[4]]]);
});

it('finds percentiles across blocks as NumPy does', async () => {
  // np.percentile(np.arange(1100 * 40), [0.01, 99.99])
  const [range] = await bandRanges(syntheticSource(1100, 40, { ramp: (x, y) => x * 40 + y }), [0]);
  expect(range).toEqual([expect.closeTo(4.3999, 9), expect.closeTo(43994.6001, 9)]);
});

it('refuses arrays of the wrong type or length', () => {
  expect(() => regionKernels.squaredDistances(new Uint8Array(4), 3, 3, new Float32Array(9))).toThrow(
    'expected width x height values',
  );
  expect(() => regionKernels.squaredDistances(new Uint8Array(9), 3, 3, new Float64Array(9))).toThrow(
    'declared type',
  );
});
