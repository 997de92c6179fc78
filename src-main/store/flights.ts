import { freeName } from '#main/formats/captures/form-flights';
import type { Flight, FlightClues, FlightNotes } from '#main/shared/flights/flight';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import { inNaturalOrder } from '#main/shared/natural-order';
import type { Project } from './project';

type FlightRow = FlightNotes & { id: number };

/** The clues of every scene, by the id of its flight. */
export function cluesByFlight({ db }: Project): Map<number, FlightClues[]> {
  const rows = db
    .prepare<[], [number, string]>(
      'SELECT flight_id, clues FROM scenes WHERE NOT is_removed ORDER BY captured_at NULLS LAST',
    )
    .raw()
    .all();
  const byFlight = groupBy(rows, ([id]) => id);
  return new Map([...byFlight].map(([id, own]) => [id, own.map(([, clues]) => JSON.parse(clues))]));
}

/** Those that have scenes, earliest first, and then the undated by name. */
export function listFlights(project: Project): Flight[] {
  const byFlight = cluesByFlight(project);
  return project.db
    .prepare<[], FlightRow>(
      'SELECT id, name, dated_at AS datedAt, height_m AS heightM, light, weather FROM flights',
    )
    .all()
    .flatMap((row): Flight[] => {
      const clues = byFlight.get(row.id);
      if (!clues) return [];
      const startedAt = row.datedAt ?? clues[0].capturedAt;
      return [
        {
          ...row,
          startedAt,
          timeSource: row.datedAt ? 'analyst' : clues[0].timeSource,
          possibleDates: startedAt ? [] : [...new Set(clues.flatMap(({ possibleDates }) => possibleDates))],
          camera: [...new Set(clues.flatMap(({ camera }) => camera ?? []))].join(', ') || null,
          sceneCount: clues.length,
        },
      ];
    })
    .sort(
      (a, b) =>
        inNaturalOrder(a.startedAt ?? 'undated', b.startedAt ?? 'undated') || inNaturalOrder(a.name, b.name),
    );
}

export function readFlight(project: Project, id: number): Flight {
  const flight = listFlights(project).find((one) => one.id === id);
  if (!flight) throw new InputError('That flight is no longer in the project.');
  return flight;
}

export function hasFlight({ db }: Project, id: number): boolean {
  return db.prepare('SELECT 1 FROM flights WHERE id = ?').get(id) !== undefined;
}

/** A flight whose scenes were all removed gives up its name to one that wants it. False if the name is in use. */
export function claimFlightName({ db }: Project, name: string): boolean {
  db.prepare(
    `UPDATE flights SET name = name || ' (removed ' || id || ')'
     WHERE name = ? AND NOT EXISTS (SELECT 1 FROM scenes WHERE flight_id = flights.id AND is_removed = 0)`,
  ).run(name);
  return db.prepare('SELECT 1 FROM flights WHERE name = ?').get(name) === undefined;
}

/** Under the wanted name, or that with a number. Returns its id. */
export function addFlight(project: Project, wanted: string): number {
  const { db } = project;
  claimFlightName(project, wanted);
  const name = freeName(wanted, db.prepare<[], string>('SELECT name FROM flights').pluck().all());
  return Number(db.prepare('INSERT INTO flights (name) VALUES (?)').run(name).lastInsertRowid);
}

export function saveFlight({ db }: Project, { id, name, datedAt, heightM, light, weather }: FlightRow): void {
  db.prepare(
    'UPDATE flights SET name = ?, dated_at = ?, height_m = ?, light = ?, weather = ? WHERE id = ?',
  ).run(name, datedAt, heightM, light, weather, id);
}

export function moveScenesTo({ db }: Project, flightId: number, sceneIds: number[]): void {
  db.prepare('UPDATE scenes SET flight_id = ? WHERE id IN (SELECT value FROM json_each(?))').run(
    flightId,
    JSON.stringify(sceneIds),
  );
}

/** Its scenes, removed ones too, go to the other flight. */
export function dissolveFlight({ db }: Project, id: number, intoId: number): void {
  db.prepare('UPDATE scenes SET flight_id = ? WHERE flight_id = ?').run(intoId, id);
  db.prepare('UPDATE received_findings SET flight_id = ? WHERE flight_id = ?').run(intoId, id);
  db.prepare('DELETE FROM flights WHERE id = ?').run(id);
}
