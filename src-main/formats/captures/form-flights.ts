import type { FlightClues } from '#main/shared/flights/flight';
import { metresFrom } from '#main/shared/georeference';
import { groupBy } from '#main/shared/group-by';

/** A longer pause between two captures is a landing. A battery lasts about this long. */
const LONGEST_PAUSE_MS = 30 * 60_000;
/** A camera that is further than this from its last place has been driven there, or is another drone's, m. */
const LONGEST_STEP_M = 2000;

/** A date in a path is too coarse to tell flights apart by itself, and a file's time may be that of its processing. */
const isTimed = ({ timeSource }: FlightClues): boolean => timeSource === 'camera';
const clockMs = ({ capturedAt }: FlightClues): number => Date.parse(`${capturedAt}Z`);
const dayOf = ({ capturedAt, possibleDates }: FlightClues): string =>
  capturedAt?.slice(0, 10) ?? `${possibleDates}`;

/** By their times and places where both have them, and only otherwise by their folder. */
export function isSameFlight(a: FlightClues, b: FlightClues): boolean {
  if (isTimed(a) !== isTimed(b)) return false;
  if (!isTimed(a)) return a.folderKey === b.folderKey && dayOf(a) === dayOf(b);
  const stepM = a.position && b.position ? Math.hypot(...metresFrom(a.position, b.position)) : 0;
  return Math.abs(clockMs(a) - clockMs(b)) <= LONGEST_PAUSE_MS && stepM <= LONGEST_STEP_M;
}

/** Sorts scenes into flights. Those with times come first, earliest first. */
export function formFlights<Scene extends { clues: FlightClues }>(scenes: Scene[]): Scene[][] {
  const timed: Scene[][] = [];
  const inTime = scenes
    .filter(({ clues }) => isTimed(clues))
    .sort((a, b) => clockMs(a.clues) - clockMs(b.clues));
  for (const scene of inTime) {
    const flight = timed.findLast((members) => isSameFlight(members[members.length - 1].clues, scene.clues));
    if (flight) flight.push(scene);
    else timed.push([scene]);
  }

  const byFolder = groupBy(
    scenes.filter(({ clues }) => !isTimed(clues)),
    ({ clues }) => `${clues.folderKey} ${dayOf(clues)}`,
  );
  const untimed = [...byFolder.values()].filter((members) => {
    const [{ clues }] = members;
    const beside = timed.filter((flight) =>
      flight.some((other) => other.clues.folderKey === clues.folderKey),
    );
    // A capture that has lost its tags belongs with the others of its folder, if those are one flight.
    const joins = beside.length === 1 && ['', dayOf(beside[0][0].clues)].includes(dayOf(clues));
    if (joins) beside[0].push(...members);
    return !joins;
  });
  return [...timed, ...untimed];
}

/** The earliest capture time, if any is known. */
export function startOf(members: FlightClues[]): string | null {
  return members.flatMap(({ capturedAt }) => capturedAt ?? []).sort()[0] ?? null;
}

/** `wanted`, or that with the first number that makes it differ from every name that is taken. */
export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} (${number})`;
  return name;
}
