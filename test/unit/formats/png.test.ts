import fc from 'fast-check';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { decodePlainPng, parsePlainPng } from '#main/formats/picture/plain-png';
import { INSTRUCTION_SETS, selectInstructionSet } from '#main/kernels/addon';
import { seededRandom } from '#main/shared/random';

const pictures = fc.record({
  seed: fc.nat(),
  width: fc.integer({ min: 1, max: 70 }),
  height: fc.integer({ min: 1, max: 200 }),
  channels: fc.constantFrom(1, 3, 4),
  deep: fc.boolean(),
  blankRows: fc.nat(150),
});

it.each(INSTRUCTION_SETS)('decodes what libpng wrote, under %s', (set) =>
  fc.assert(
    fc.asyncProperty(pictures, async ({ seed, deep, blankRows, ...raw }) => {
      selectInstructionSet(set);
      const random = seededRandom(seed);
      const row = raw.width * raw.channels;
      // Slopes and noise that vary by row make the encoder use every filter.
      const valueAt = (x, y) =>
        y < blankRows ? 0 : (y % 3) * x + (y % 7 < 4 ? 2 * y : y * y) + random() * (y % 5) ** 4;
      const samples = (deep ? Uint16Array : Uint8Array).from({ length: row * raw.height }, (_, i) =>
        valueAt(i % row, Math.floor(i / row)),
      );
      const space = raw.channels === 1 ? (deep ? 'grey16' : 'b-w') : deep ? 'rgb16' : 'srgb';
      const file = await sharp(samples, { raw })
        .toColourspace(space)
        .png({ adaptiveFiltering: true })
        .toBuffer();
      expect(decodePlainPng(parsePlainPng(file)).join()).toBe(samples.join());
    }),
  ),
);
