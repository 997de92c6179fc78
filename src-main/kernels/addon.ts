import { packagePath } from '#main/package-path';
import { requireNow } from '#main/require-now';
import { InputError } from '#main/shared/input-error';

type Families = Record<string, object>;

/** The long tests name a build with sanitizers. */
const addon: { instructionSets: Record<string, Families>; releaseFreeMemory(): void } = requireNow(
  process.env.BANDSIGHT_ADDON ?? packagePath('native/build/Release/bandsight.node'),
);

/** Those that this processor runs, narrowest first. */
export const INSTRUCTION_SETS: string[] = Object.keys(addon.instructionSets);

/** Gives the system back the pages that the process has freed, where its allocator would keep them. */
export const releaseFreeMemory: () => void = addon.releaseFreeMemory;

const chosen: Families = {};

/** Points every family at one instruction set. All give the same results; tests and benchmarks switch. */
export function selectInstructionSet(name: string): void {
  if (!(name in addon.instructionSets)) {
    throw new InputError(`BANDSIGHT_ISA: expected one of ${INSTRUCTION_SETS.join(', ')}, got ${name}.`);
  }
  for (const [family, kernels] of Object.entries(addon.instructionSets[name])) {
    chosen[family] = Object.assign(chosen[family] ?? {}, kernels);
  }
}

selectInstructionSet(process.env.BANDSIGHT_ISA || INSTRUCTION_SETS[INSTRUCTION_SETS.length - 1]);

/** The kernels of `native/kernels/<name>.cc`, where each is documented. */
export function kernelFamily<Kernels>(name: string): Kernels {
  return chosen[name] as Kernels;
}
