import { glimpse } from '#main/analysis/change/glimpse';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { Dates } from '#main/shared/change/change';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { openDates, readingDates } from '../open-dates';

export default defineTask(
  'change/glimpse',
  async ({ dates, window }: { dates: Dates<SourceDescription>; window: Window }) =>
    glimpse(await openDates(dates), window),
  { lane: 'long', memory: ({ dates }) => readingDates(dates, 40 * MB) },
);
