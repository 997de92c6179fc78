import { expect, test } from 'vitest';
import { sampleKernels } from '#main/kernels/samples';

const UINT8 = 1;
const UINT32 = 5;

test('exact planes keep what a float would round, and lose no-data and what is not covered', () => {
  const samples = Uint32Array.of(2 ** 24 + 1, 2 ** 32 - 1, 2 ** 32 - 2, 7);
  const plane = new Float64Array(4);
  sampleKernels.unpackExact(new Uint8Array(samples.buffer), UINT32, 0, 1, 2, 2, 2, 2 ** 32 - 1, plane, 0, 2);
  sampleKernels.keepCoveredExact(Float64Array.of(1, 1, 255, 0), plane);
  expect([...plane]).toEqual([2 ** 24 + 1, Number.NaN, 2 ** 32 - 2, Number.NaN]);
});

test.each([
  [-1, 255, 0],
  [0, 256, 0],
  [0, 255, -9999],
])(
  'bytes are not packed from %d to %d with no-data %d, which each processor would do its own way',
  (...limits) => {
    const pack = () =>
      sampleKernels.pack(Float32Array.of(Number.NaN), 0, 1, 1, 1, UINT8, ...limits, new Uint8Array(1), 1);
    expect(pack).toThrow('that the type holds');
  },
);
