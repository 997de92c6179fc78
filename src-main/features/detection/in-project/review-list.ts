import { carryVerdicts } from '#main/analysis/detection/carry-verdicts';
import type { Work } from '#main/runtime/work';
import type { FlightObjects, ListedObject, OutlinedView } from '#main/shared/detection/objects';
import { isKnownBefore } from '#main/shared/flights/flight';
import { listFlights, readFlight } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { judgedSceneIds, listJudgedViews } from '#main/store/views';
import { lastSearch } from './last-search';
import { checkedScenes, objectsAmong, objectsIn, sceneViews } from './objects';

export function withoutOutlines(object: ListedObject<OutlinedView>): ListedObject {
  return { ...object, views: object.views.map(({ outline: _, ...view }) => view) };
}

/** Gives each object what was last said of its place, on a flight that is not known to be later than its own. */
function addEarlierVerdicts(project: Project, flightId: number, objects: ListedObject[]): void {
  const { startedAt } = readFlight(project, flightId);
  for (const flight of listFlights(project)) {
    if (flight.id === flightId || isKnownBefore(startedAt, flight.startedAt)) continue;
    const members = judgedSceneIds(project, flight.id).flatMap((id) =>
      sceneViews(readScene(project, id), listJudgedViews(project, id)),
    );
    if (members.length === 0) continue;
    const judged = objectsAmong(project, members).map(withoutOutlines);
    for (const [object, earlier] of carryVerdicts(objects, flight.name, judged)) object.earlier = earlier;
  }
}

/** A flight's objects as they are reviewed, with the search that found them. */
export async function reviewedObjects(
  project: Project,
  flightId: number,
  work: Work,
): Promise<Omit<FlightObjects, 'objects'> & { objects: ListedObject<OutlinedView>[] }> {
  const scenes = await checkedScenes(project, flightId, work);
  const objects = objectsIn(project, scenes);
  if (objects.some(({ longitude }) => longitude !== null)) addEarlierVerdicts(project, flightId, objects);
  return { objects, search: lastSearch(project, flightId, scenes) };
}

/** The same for a screen, which needs no outlines. */
export async function reviewList(project: Project, flightId: number, work: Work): Promise<FlightObjects> {
  const { objects, search } = await reviewedObjects(project, flightId, work);
  return { objects: objects.map(withoutOutlines), search };
}
