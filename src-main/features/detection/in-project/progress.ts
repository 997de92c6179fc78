import type { Work } from '#main/runtime/work';
import { awaitsVerdict, isOnShortList, type ReviewProgress } from '#main/shared/detection/objects';
import { listFlights } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { searchOfFlight } from './last-search';
import { reviewedObjects } from './review-list';

/** How far the review has come, for each flight that has been searched as it now is. */
export async function reviewProgress(project: Project, work: Work): Promise<Record<number, ReviewProgress>> {
  const progress: Record<number, ReviewProgress> = {};
  for (const { id } of listFlights(project)) {
    if (!searchOfFlight(id).read(project)) continue;
    const { objects, search } = await reviewedObjects(project, id, work);
    if (!search?.ground) continue;
    const found = objects.filter(({ views }) => views.some(({ origin }) => origin === 'detected'));
    progress[id] = {
      left: objects.filter((object) => isOnShortList(object) && awaitsVerdict(object)).length,
      judged: found.filter(({ verdict }) => verdict !== 'open').length,
    };
  }
  return progress;
}
