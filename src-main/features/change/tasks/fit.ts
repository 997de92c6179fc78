import { fitChangeModel } from '#main/analysis/change/model';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { ChangeMethod, Dates } from '#main/shared/change/change';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { openDates, readingDates } from '../open-dates';

interface Request {
  dates: Dates<SourceDescription>;
  frame: Window;
  level: number;
  method: ChangeMethod;
}

export default defineTask(
  'change/fit',
  async ({ dates, ...request }: Request, progress) =>
    fitChangeModel(await openDates(dates), request, progress),
  { lane: 'long', memory: ({ dates }) => readingDates(dates, 100 * MB) },
);
