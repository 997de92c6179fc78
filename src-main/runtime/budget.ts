import { totalmem } from 'node:os';
import { MB } from '#main/shared/bytes';
import { InputError } from '#main/shared/input-error';

const USUAL_BUDGET = 1500 * MB;
/** The share of the free memory that may be taken; the rest is for other programs. */
const FREE_SHARE = 0.8;
export const BUDGET_LIMITS_MB = { least: 300, most: 1_000_000 };

/** macOS counts its file cache as used, so it always seems full. */
const freeBytes = (): number => (process.platform === 'darwin' ? totalmem() / 2 : process.availableMemory());

/** The bytes that the whole process may hold: as asked for, or as in BANDSIGHT_MEMORY, or else what is usual and free. */
export function memoryBudget(megabytes: number | string | undefined = process.env.BANDSIGHT_MEMORY): number {
  if (!megabytes) return Math.min(USUAL_BUDGET, process.memoryUsage.rss() + FREE_SHARE * freeBytes());
  const { least, most } = BUDGET_LIMITS_MB;
  if (!(Number(megabytes) >= least && Number(megabytes) <= most))
    throw new InputError(
      `Expected megabytes from ${least} to ${most} for the memory budget, got ${megabytes}.`,
    );
  return Number(megabytes) * MB;
}
