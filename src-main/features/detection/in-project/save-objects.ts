import type { Candidate } from '#main/shared/detection/detection';
import { ALIKE, traitsOf, unlikeness } from '#main/shared/detection/likeness';
import type { FoundObject, ObjectFigures } from '#main/shared/detection/objects';
import { boundsOf, contains } from '#main/shared/outline';
import { areaOf } from '#main/shared/window';
import type { Project } from '#main/store/project';
import {
  addSighting,
  dropEmptySightings,
  type Sighting,
  saveSighting,
  sightingsIn,
} from '#main/store/sightings';
import {
  addView,
  changeView,
  dropUntouchedCandidates,
  listViews,
  type Search,
  type View,
} from '#main/store/views';

/** A view that a search has found. */
export interface NewView {
  sceneId: number;
  search: Search;
  /** Asked for once, as it is saved. */
  candidate(): Candidate;
}

function figuresOf(object: FoundObject<unknown>): ObjectFigures {
  const { score, falseAlarmsPerHectare, isShortListed, looks, moved, change } = object;
  return { score, falseAlarmsPerHectare, isShortListed, looks, moved, change };
}

/** A rejection says nothing of a thing that covers less than this share of what was rejected, such as a tent in a copse. */
const LEAST_OF_REJECTED = 0.25;

function holds({ outline, found, verdict }: View, candidate: Candidate): boolean {
  const { x, y } = candidate;
  // An outline with a hole, or one that was reshaped, may not hold its own peak.
  if (found?.x === x && found.y === y) return true;
  if (!contains(outline, [x + 0.5, y + 0.5])) return false;
  return (
    verdict !== 'rejected' ||
    areaOf(boundsOf(candidate.outline)) >= LEAST_OF_REJECTED * areaOf(boundsOf(outline))
  );
}

function looksLike({ outline, found }: View, candidate: Candidate): boolean {
  if (!found) return false;
  const then = traitsOf({ ...found, bounds: boundsOf(outline) });
  return unlikeness(then, traitsOf({ ...candidate, bounds: boundsOf(candidate.outline) })) < ALIKE;
}

/** For each view of a new object, strongest first, the kept view of its scene that shows the same thing. */
function keptViewsOf(views: { candidate: Candidate; kept: View[] }[]): (View | undefined)[] {
  const holders = views.map(({ candidate, kept }) => kept.filter((view) => holds(view, candidate)));
  function isSame({ sightingId, verdict }: View): boolean {
    if (sightingId === null) return true;
    const isOwn = (view: View): boolean => view.sightingId === sightingId;
    const own = views.flatMap(({ kept }) => kept.find(isOwn) ?? []);
    // Neighbours may run into one outline in some scene.
    if (2 * holders.filter((some) => some.some(isOwn)).length <= own.length) return false;
    // Captures that were added since may show a car on the road marking that was rejected.
    return (
      verdict !== 'rejected' ||
      holders[0].some(isOwn) ||
      own.some((view) => looksLike(view, views[0].candidate))
    );
  }
  return holders.map((some) => some.find(isSame));
}

/**
 * Puts a search's objects, strongest first, in place of the untouched ones that a list has in some scenes, within an
 * edit. A place that has a verdict, a note or a target is not asked about again: its object keeps its number and its
 * views, and takes the figures of the strongest that is found there. `list` is null for a flight's own.
 */
export function saveObjects(
  project: Project,
  list: string | null,
  sceneIds: number[],
  objects: FoundObject<NewView>[],
): void {
  for (const id of sceneIds) dropUntouchedCandidates(project, id, list);
  dropEmptySightings(project);
  const sightings = sightingsIn(project, sceneIds);
  const sightingOf = (view?: View): Sighting | undefined => sightings.get(view?.sightingId ?? 0);
  const isOnList = (view: View): boolean => !view.isRemoved && (sightingOf(view)?.list ?? null) === list;
  const kept = new Map(sceneIds.map((id) => [id, listViews(project, id).filter(isOnList)]));
  const taken = new Set([...sightings.values()].flatMap((one) => (one.list === list ? one.number : [])));
  const refound = new Set<View | Sighting>();
  let number = 1;

  for (const object of objects) {
    const read = object.views.map((view) => ({
      ...view,
      candidate: view.candidate(),
      kept: kept.get(view.sceneId) ?? [],
    }));
    const views = keptViewsOf(read).map((old, at) => ({ ...read[at], old }));
    const before = views.map(({ old }) => sightingOf(old)).find(Boolean);
    // It is another part of something that has been dealt with.
    if ((before && refound.has(before)) || views.some(({ old }) => old && refound.has(old))) continue;
    const figures = figuresOf(object);
    while (taken.has(number)) number++;
    const sightingId = before?.id ?? addSighting(project, { list, number: number++, figures });
    if (before) {
      refound.add(before);
      saveSighting(project, { ...before, figures });
    }
    for (const { sceneId, search, candidate, old } of views) {
      const { outline, ...found } = candidate;
      const isSeen = kept.get(sceneId)?.some((view) => view.sightingId === sightingId);
      if (old && (old.sightingId === sightingId || (!old.sightingId && !isSeen))) {
        refound.add(old);
        changeView(project, old.id, { search, found, sightingId });
      } else if (old) changeView(project, old.id, { search, found });
      else if (!isSeen)
        addView(project, sceneId, {
          origin: 'detected',
          verdict: 'open',
          outline,
          search,
          found,
          sightingId,
        });
    }
  }
}
