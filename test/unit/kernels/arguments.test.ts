import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kernelFamily } from '#main/kernels/addon';
import { seededRandom } from '#main/shared/random';

const MOST_CALLS = 20_000;
const LONGEST = 300;
const SIZES = [0, 1, 1, 1, 2, 2, 3, 4, 8, 9, 256];
const CALLS = 10 * Number(process.env.PROPERTY_RUNS ?? 40);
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

const floats = (length) => new Float32Array(length);
const integers = (length) => new Int32Array(length);
const bytes = (length) => new Uint8Array(length);

/** Sound calls of the kernels whose checks the search does not pass by itself. It starts from these. */
const EXAMPLES = {
  'change.correlateCells': [[floats(256)], [floats(324)], 1, 1, 1, floats(9)],
  'motion.accumulateTracks': [bytes(16), 4, 4, bytes(4096), 0, integers(2), bytes(16)],
  'trees.addLeaves': [
    [floats(2)],
    Int32Array.of(0, 1),
    integers(1),
    Float32Array.of(3.4028234663852886e38),
    integers(1),
    floats(1),
    [floats(2)],
  ],
  'forest_sets.countVotes': [
    [floats(2)],
    Float32Array.of(0.5, 3.4028234663852886e38),
    Uint32Array.of(2),
    Uint32Array.of(1, 0, 2),
    Uint32Array.of(2, 0, 0, 1),
    floats(0),
    3,
    [floats(2), floats(2)],
  ],
  'mosaic.draw': [
    [floats(16)],
    4,
    4,
    [floats(8)],
    [floats(4), floats(4)],
    4,
    0,
    4,
    4,
    integers(16),
    [floats(16)],
  ],
  'samples.pack': [floats(4), 0, 2, 2, 2, 1, 0, 255, 255, bytes(4), 2],
  'warp.linearise': [floats(4), [floats(4), floats(4), floats(4)], 2, 2, new Float64Array(9), 1, [floats(4)]],
  'motion.addNoise': [bytes(16), new Int16Array(65_536), 0, 1],
  'context.countPairs': [floats(16), 4, 4, 1, 0, integers(65_536)],
  'growth.growTree': [
    ...[
      Uint8Array.of(0, 1),
      floats(256),
      Float32Array.of(1, 1),
      Float32Array.of(0, 1),
      integers(2),
      floats(6).fill(1),
      1,
    ],
    ...[floats(65_536), [integers(4), integers(4)], floats(4), floats(4), floats(2), new Float64Array(1)],
  ],
  'consensus.gsoc': [bytes(16), 4, 4, bytes(4096), 0, 1, 0, 2, 0.1, 0.1, 2, bytes(16)],
  'subtractors.gmg': [bytes(16), 4, 4, bytes(4096), 0, 2, 0.8, bytes(16)],
  'context.multiply': [integers(65_536), new Float64Array(256), new Float64Array(256)],
  'context.sumPairs': [integers(65_536), integers(256), new Float64Array(256), integers(512), integers(256)],
};

/** Each kernel's parameter types, as its source declares them. A template's own types are guessed. */
function signatures(family) {
  const source = readFileSync(`native/kernels/${family}.cc`, 'utf8');
  return Object.keys(kernelFamily(family)).flatMap((name) => {
    const declared = new RegExp(`^\\w+ ${name}\\(([^)]*)\\)`, 'm').exec(source)?.[1];
    return declared
      ? [[name, declared.split(',').map((parameter) => parameter.replace(/\bFrame\b/, 'Span<uint8_t>'))]]
      : [];
  });
}

/** Arguments for a kernel. Sizes come from a few small numbers and their products, so that many pass its checks. */
function argumentMaker(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const size = (value) =>
    Array.isArray(value) ? pick([value.length, value[0].length]) : (value.length ?? value);
  /** One argument, whose size is made from those of the others. */
  return (parameter, others) => {
    const factor = () => (others.length && random() < 0.6 ? size(pick(others)) : pick(SIZES));
    const count = () => {
      const made = pick([
        factor,
        factor,
        () => factor() * factor(),
        () => factor() * factor() * factor(),
        () => factor() + pick([1, -1, factor()]),
      ])();
      return made >= 0 && made <= LONGEST ? Math.floor(made) : 1;
    };
    const wildness = pick([0, 0, 0.02, 0.3]);
    const usual = pick([[0], [1], [0, 1], [0, 1, 2, 3, 8]]);
    const [, holder, type] = /(Span|Planes)<(?:const )?(\w+)>/.exec(parameter) ?? [];
    if (!holder) return random() < wildness ? pick(ODD) : count();
    const length = count();
    const array = () =>
      (ARRAYS[type] ?? Float32Array).from({ length }, () => pick(random() < wildness ? ODD : usual));
    return holder === 'Span' ? array() : Array.from({ length: Math.min(Math.max(1, count()), 9) }, array);
  };
}

const copyOf = (value) => (Array.isArray(value) ? value.map(copyOf) : (value.slice?.() ?? value));

// The latest arguments for each outcome are changed further, so the search works its way through a kernel's checks.
test.each(readdirSync('native/kernels').flatMap((file) => (file.endsWith('.cc') ? [file.slice(0, -3)] : [])))(
  'the kernels of %s answer or refuse, whatever they are given, and each answers some',
  (family) => {
    const random = seededRandom(1);
    const below = (limit) => Math.floor(random() * limit);
    const argumentFor = argumentMaker(random);
    const kernels = signatures(family);
    expect(kernels.length).toBeGreaterThan(0);
    const neverAnswered = kernels.filter(([name, parameters]) => {
      const latest = new Map();
      const example = EXAMPLES[`${family}.${name}`];
      if (example) {
        kernelFamily(family)[name](...example.map(copyOf));
        latest.set('example', example).set('answered', example);
      }
      for (let call = 0; call < CALLS || (!latest.has('answered') && call < MOST_CALLS); call++) {
        const earlier = [...latest.values()];
        const isFresh = earlier.length === 0 || random() < 0.1;
        const args = isFresh ? [] : [...earlier[Math.max(below(earlier.length), below(earlier.length))]];
        const changed = isFresh
          ? parameters.keys()
          : Array.from({ length: 1 + below(3) }, () => below(args.length));
        for (const at of changed) args[at] = argumentFor(parameters[at], args);
        try {
          kernelFamily(family)[name](...args.map(copyOf));
          latest.set('answered', args);
        } catch (error) {
          if (!error.message.includes(': expected ')) throw error;
          latest.set(error.message, args);
        }
      }
      return !latest.has('answered');
    });
    expect(
      neverAnswered.map(([name]) => name),
      'Every call was refused. Add one to EXAMPLES',
    ).toEqual([]);
  },
);
