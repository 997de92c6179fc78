import { registerAsGiven, registerRoughly } from '#main/analysis/change/register';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { Dates } from '#main/shared/change/change';
import type { SourceDescription } from '#main/shared/raster';
import { openDates, readingDates } from '../open-dates';

export default defineTask(
  'change/register',
  async ({ dates, isGiven }: { dates: Dates<SourceDescription>; isGiven: boolean }) =>
    (isGiven ? registerAsGiven : registerRoughly)(await openDates(dates)),
  { lane: 'long', memory: ({ dates }) => readingDates(dates, 320 * MB) },
);
