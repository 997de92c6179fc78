import type { Work } from '#main/runtime/work';
import type { Arrival } from '#main/shared/flights/flight-map';
import type { Placement, Unplaced } from '#main/shared/flights/placement';
import type { Project } from '#main/store/project';
import glance from '../tasks/glance';

/** By the id of each capture's scene. */
type Drafts = Map<number, Placement | Unplaced>;

/** They are only shown, and never stored or analysed. */
const drafts = new WeakMap<Project, Map<number, Drafts | null>>();

/** Notes where a flight's captures seem to lie while it is being placed, or with null that this has ended. */
export function showDrafts(project: Project, flightId: number, placements: Drafts | null): void {
  drafts.set(project, (drafts.get(project) ?? new Map()).set(flightId, placements));
  if (placements) Object.assign(arrivalIn(project), { chart: null, flightId });
}

export function draftsOf(project: Project, flightId: number): Drafts | null {
  return drafts.get(project)?.get(flightId) ?? null;
}

const arrivals = new WeakMap<Project, Arrival>();

export function arrivalIn(project: Project): Arrival {
  return arrivals.get(project) ?? { chart: null, flightId: null };
}

/** Shows a card's footprints from its tags while `importing` runs, until its flight has drafts of its own. */
export async function whileArriving<Result>(
  project: Project,
  imagery: string,
  work: Work,
  importing: () => Promise<Result>,
): Promise<Result> {
  const arrival: Arrival = { chart: null, flightId: null };
  arrivals.set(project, arrival);
  const glanced = work.stage(0, 0).run(glance, imagery);
  // Whatever is wrong with the card, the import itself will say.
  const shown = glanced
    .then((chart) => Object.assign(arrival, { chart: arrival.flightId ? null : chart }))
    .catch(() => {});
  try {
    return await importing();
  } finally {
    await shown;
    arrival.chart = null;
  }
}
