import { throughRegistration } from '#main/analysis/change/register';
import type { Registration } from '#main/analysis/change/registration';
import { measureShifts } from '#main/analysis/change/shifts';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { Dates } from '#main/shared/change/change';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { openDates, readingDates } from '../open-dates';

interface Request {
  dates: Dates<SourceDescription>;
  registration: Registration;
  nodes: Window;
  level: number;
}

/** The level before has left no more misfit than this, px. */
const REACH = 4;

/** The misfit that a registration leaves at some nodes of a level. */
export default defineTask(
  'change/shifts',
  async ({ dates, registration, nodes, level }: Request) =>
    measureShifts(throughRegistration(await openDates(dates), registration), nodes, level, REACH),
  { lane: 'long', memory: ({ dates }) => readingDates(dates, 120 * MB) },
);
