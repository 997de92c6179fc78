import type { Memory } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { awaitDates, type Dates } from '#main/shared/change/change';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

export function openDates(dates: Dates<SourceDescription>): Promise<Dates<RasterSource>> {
  return awaitDates(dates, openSource);
}

/** The memory of a task that reads both dates, one after the other, and itself holds `working`. */
export async function readingDates(dates: Dates<SourceDescription>, working: number): Promise<Memory> {
  const { before, after } = await awaitDates(dates, (source) => reading(source, working));
  return {
    working: Math.max(before.working, after.working),
    cached: (before.cached ?? 0) + (after.cached ?? 0),
  };
}
