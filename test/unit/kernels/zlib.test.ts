import { constants, deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { deflate } from '#main/kernels/zlib';
import { seededRandom } from '#main/shared/random';

/** Stretches of one value, of even noise, and of noise so uneven that its rarest values would get codes that are too long. */
const stretches = fc
  .array(
    fc.tuple(
      fc.constantFrom('run', 'even', 'uneven'),
      fc.oneof(fc.integer({ min: 1, max: 600 }), fc.integer({ min: 65_000, max: 66_000 })),
      fc.nat(),
    ),
    { minLength: 1, maxLength: 5 },
  )
  .map((parts) =>
    Buffer.concat(
      parts.map(([kind, length, seed]) => {
        const random = seededRandom(seed);
        const next = { run: () => seed, even: () => 256 * random(), uneven: () => -Math.log2(random()) }[
          kind
        ];
        return Uint8Array.from({ length }, next);
      }),
    ),
  );

it('writes what zlib reads back', () =>
  fc.assert(fc.property(stretches, (bytes) => inflateSync(deflate(bytes)).equals(bytes))));

it('packs a tile of noise about as small as zlib’s runs do', () => {
  const random = seededRandom(1);
  const tile = Uint8Array.from({ length: 2 ** 17 }, (_, at) => (at % 2 ? 0 : 20 * (random() + random())));
  expect(deflate(tile).length).toBeLessThan(1.02 * deflateSync(tile, { strategy: constants.Z_RLE }).length);
});
