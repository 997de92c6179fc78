// Stands in for the addon as BANDSIGHT_ADDON, and adds some of each kernel's calls to a file in KERNEL_CALLS.
const { appendFileSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { encode } = require('./calls.cjs');

const NATIVE = join(__dirname, '../../../native');
const LARGEST_CALL_BYTES = 4e6;
/** Each doubling of a kernel's calls earns this much, so that late calls are recorded as well as early ones. */
const BYTES_PER_DOUBLING = 1e5;
const ALIGNMENT = 64;

const sizeOf = (value) =>
  Array.isArray(value) ? value.reduce((sum, item) => sum + sizeOf(item), 0) : (value?.byteLength ?? 8);

/** Unlike an ArrayBuffer, it is known to start on a page. Pages that are not touched cost nothing. */
const aligned = new WebAssembly.Memory({ initial: 4096 }).buffer;

/** A model's layout depends on its address, so it must lie here as it will in the replay. */
const onAlignedCopies =
  (kernel) =>
  (...args) => {
    let used = 0;
    const copies = args.map((value) => {
      if (!(value instanceof Uint8Array)) return value;
      const copy = new Uint8Array(aligned, used, value.length);
      copy.set(value);
      used += Math.ceil(value.length / ALIGNMENT) * ALIGNMENT;
      return copy;
    });
    const result = kernel(...copies);
    for (const [at, value] of args.entries()) if (value instanceof Uint8Array) value.set(copies[at]);
    return result;
  };

function recording(name, kernel) {
  const written = { answered: 0, refused: 0 };
  let calls = 0;
  return (...args) => {
    const earned = BYTES_PER_DOUBLING * Math.log2(++calls + 1);
    if (written.answered > earned || sizeOf(args) > LARGEST_CALL_BYTES) return kernel(...args);
    const call = encode(args);
    let outcome = 'refused';
    try {
      const result = kernel(...args);
      outcome = 'answered';
      return result;
    } finally {
      if (written[outcome] <= earned) {
        written[outcome] += call.length;
        appendFileSync(join(process.env.KERNEL_CALLS, name), call);
      }
    }
  };
}

const addon = require(join(NATIVE, 'build/Release/bandsight.node'));
for (const [family, kernels] of Object.values(addon.instructionSets).flatMap(Object.entries)) {
  const keepsModel = /\bModel\b/.test(readFileSync(join(NATIVE, `kernels/${family}.cc`), 'utf8'));
  for (const [name, kernel] of Object.entries(kernels))
    kernels[name] = recording(`${family}.${name}`, keepsModel ? onAlignedCopies(kernel) : kernel);
}
module.exports = addon;
