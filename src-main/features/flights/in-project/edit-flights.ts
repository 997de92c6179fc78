import type { DateAnswer } from '#main/shared/flights/date-question';
import type { FlightNotes } from '#main/shared/flights/flight';
import { InputError } from '#main/shared/input-error';
import { counted } from '#main/shared/wording';
import {
  addFlight,
  claimFlightName,
  dissolveFlight,
  listFlights,
  moveScenesTo,
  readFlight,
  saveFlight,
} from '#main/store/flights';
import type { Project } from '#main/store/project';
import { listScenes } from '#main/store/scenes';
import { inheritMoves } from './moves';

const NOTE_NAMES: Record<keyof FlightNotes, string> = {
  name: 'name',
  datedAt: 'date',
  heightM: 'height',
  light: 'light',
  weather: 'weather',
};

/** Changes only the notes that are given. */
export function noteFlight(project: Project, id: number, notes: Partial<FlightNotes>): void {
  const flight = readFlight(project, id);
  const what = (Object.keys(notes) as (keyof FlightNotes)[]).map((field) => NOTE_NAMES[field]).join(' and ');
  project.history.edit(
    { label: `the ${what} of the flight ${flight.name}`, screen: 'flights', itemId: id },
    () => {
      const { name = flight.name } = notes;
      if (name !== flight.name && !claimFlightName(project, name))
        throw new InputError(
          `There is already a flight called "${name}". To make one of the two, merge them.`,
        );
      saveFlight(project, { ...flight, ...notes });
    },
  );
}

export function dateFlights(project: Project, dates: DateAnswer['dates']): void {
  project.history.edit(
    { label: `dating ${counted(dates.length, 'flight')}`, screen: 'flights', itemId: dates[0].id },
    () => {
      for (const { id, datedAt } of dates) noteFlight(project, id, { datedAt });
    },
  );
}

/** The earliest takes in the others, and those of their notes that it lacks. Returns its id. */
export function mergeFlights(project: Project, ids: number[]): number {
  const [first, ...others] = listFlights(project).filter(({ id }) => ids.includes(id));
  if (others.length === 0) throw new InputError('Choose two flights or more to merge.');
  const all = [first, ...others];
  const joined = (field: 'light' | 'weather'): string =>
    [...new Set(all.map((flight) => flight[field]))].filter(Boolean).join('; ');
  project.history.edit(
    { label: `merging ${counted(all.length, 'flight')}`, screen: 'flights', itemId: first.id },
    () => {
      inheritMoves(
        project,
        first.id,
        all.map(({ id }) => id),
      );
      for (const { id } of others) dissolveFlight(project, id, first.id);
      saveFlight(project, {
        ...first,
        // Without it, a wrong clock that the analyst had corrected would date the whole flight again.
        datedAt: all.some(({ datedAt }) => datedAt) ? first.startedAt : null,
        heightM: all.find(({ heightM }) => heightM)?.heightM ?? null,
        light: joined('light'),
        weather: joined('weather'),
      });
    },
  );
  return first.id;
}

/** Moves some of a flight's scenes to a new one, which starts with the same notes. Returns its id. */
export function splitFlight(project: Project, id: number, sceneIds: number[]): number {
  const flight = readFlight(project, id);
  const moved = listScenes(project).filter((scene) => scene.flightId === id && sceneIds.includes(scene.id));
  if (moved.length === 0 || moved.length === flight.sceneCount)
    throw new InputError('Choose some of the flight’s scenes, but not all, to split off.');
  return project.history.edit(
    { label: `splitting the flight ${flight.name}`, screen: 'flights', itemId: id },
    () => {
      const added = addFlight(project, flight.name);
      moveScenesTo(
        project,
        added,
        moved.map((scene) => scene.id),
      );
      saveFlight(project, { ...flight, id: added, name: readFlight(project, added).name });
      inheritMoves(project, added, [id]);
      return added;
    },
  );
}
