import type { Placement, Unplaced } from '#main/shared/flights/placement';
import type { Project } from '#main/store/project';

/** By the id of each capture's scene. */
type Drafts = Map<number, Placement | Unplaced>;

/** They are only shown, and never stored or analysed. */
const drafts = new WeakMap<Project, Map<number, Drafts | null>>();

/** Notes where a flight's captures seem to lie while it is being placed, or with null that this has ended. */
export function showDrafts(project: Project, flightId: number, placements: Drafts | null): void {
  drafts.set(project, (drafts.get(project) ?? new Map()).set(flightId, placements));
}

export function draftsOf(project: Project, flightId: number): Drafts | null {
  return drafts.get(project)?.get(flightId) ?? null;
}
