import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kernelFamily } from '#main/kernels/addon';
import { seededRandom } from '#main/shared/random';

const CALLS = 50 * Number(process.env.PROPERTY_RUNS ?? 40);
const ARRAYS = {
  float: Float32Array,
  double: Float64Array,
  uint8_t: Uint8Array,
  int8_t: Int8Array,
  uint16_t: Uint16Array,
  int16_t: Int16Array,
  int32_t: Int32Array,
  int: Int32Array,
  uint32_t: Uint32Array,
};
const ODD = [-1, -7, 255, 70_000, 2 ** 31 - 1, Number.NaN, Number.POSITIVE_INFINITY];

/** Each kernel's parameter types, as its source declares them. A template's own types are guessed. */
function signatures(family) {
  const source = readFileSync(`native/kernels/${family}.cc`, 'utf8');
  return Object.keys(kernelFamily(family)).flatMap((name) => {
    const declared = new RegExp(`^\\w+ ${name}\\(([^)]*)\\)`, 'm').exec(source)?.[1];
    return declared
      ? [[name, declared.split(',').map((parameter) => parameter.replace('Frame', 'Span<uint8_t>'))]]
      : [];
  });
}

// Sizes come from a few small numbers and their products, so that many calls get past the checks of length.
test.each(readdirSync('native/kernels').flatMap((file) => (file.endsWith('.cc') ? [file.slice(0, -3)] : [])))(
  'the kernels of %s answer or refuse, whatever they are given',
  (family) => {
    const random = seededRandom(1);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const kernels = signatures(family);
    expect(kernels.length).toBeGreaterThan(0);
    for (const [name, parameters] of kernels) {
      for (let call = 0; call < CALLS; call++) {
        const a = pick([1, 2, 3, 8]);
        const b = pick([1, 2, 3, 8]);
        const wildness = pick([0, 0.02, 0.3]);
        const number = () => (random() < wildness ? pick(ODD) : pick([0, 1, a, a, b, b]));
        const length = () => pick([a * b, a * b, a * b, a * b, a, b, b * b, a + 1, 0]);
        const args = parameters.map((parameter) => {
          const [, holder, type] = /(Span|Planes)<(?:const )?(\w+)>/.exec(parameter) ?? [];
          const Values = ARRAYS[type] ?? Float32Array;
          const size = length();
          const array = () => Values.from({ length: size }, number);
          return holder === 'Planes'
            ? Array.from({ length: pick([1, a, b]) }, array)
            : holder
              ? array()
              : number();
        });
        try {
          kernelFamily(family)[name](...args);
        } catch (error) {
          expect(error.message).toContain(': expected ');
        }
      }
    }
  },
);
