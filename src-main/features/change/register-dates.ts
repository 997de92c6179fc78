import { nodeWindow, shifted } from '#main/analysis/change/register';
import type { Registration } from '#main/analysis/change/registration';
import { CELL, unknownShifts } from '#main/analysis/change/shifts';
import { copyOverlap } from '#main/formats/planes';
import type { Work } from '#main/runtime/work';
import type { Dates } from '#main/shared/change/change';
import type { SourceDescription } from '#main/shared/raster';
import { alignOutward, blocksOf, type Window } from '#main/shared/window';
import register from './tasks/register';
import measure from './tasks/shifts';

/** The nodes of one task. */
const PART = { width: 48, height: 48 };

/** Registers the second date to the first, from coarse to fine, down to level `finest`. Null where it cannot. */
export async function registerDates(
  dates: Dates<SourceDescription>,
  { finest, isGiven }: { finest: number; isGiven: boolean },
  work: Work,
): Promise<{ registration: Registration; frame: Window } | null> {
  const rough = await work.stage(0, 0.3).run(register, { dates, isGiven });
  if (!rough) return null;
  const { frame } = rough;
  let { registration } = rough;
  if (isGiven) return { registration, frame };
  for (let level = Math.max(finest, rough.level - 1); level >= finest; level--) {
    const step = CELL * 2 ** level;
    const all = nodeWindow({ frame: alignOutward(frame, step), step });
    const shifts = unknownShifts(all);
    const doneBy = (coarser: number): number => 0.3 + 0.7 / 4 ** (coarser - finest);
    await work.stage(doneBy(level + 1), doneBy(level)).map(blocksOf(all, PART), async (nodes, part) => {
      const measured = await part.run(measure, { dates, registration, nodes, level });
      for (const axis of ['right', 'down'] as const) copyOverlap(measured[axis], nodes, shifts[axis], all);
    });
    registration = shifted(registration, shifts, frame, level);
  }
  return { registration, frame };
}
