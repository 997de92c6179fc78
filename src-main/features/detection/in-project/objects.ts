import { linksBetween, positionOf, type Spot, spotsIn } from '#main/analysis/detection/ground-views';
import { classKey } from '#main/analysis/grading/group-views';
import { joinViews } from '#main/analysis/join-views';
import { sendTargetsToCaptures } from '#main/features/flights/in-project/mosaic-targets';
import { checkScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type { Verdict } from '#main/shared/detection/detection';
import type { Judgement, ListedObject, OutlinedView } from '#main/shared/detection/objects';
import { groupBy } from '#main/shared/group-by';
import type { EditPlace } from '#main/shared/history';
import { InputError } from '#main/shared/input-error';
import { boundsOf, contains } from '#main/shared/outline';
import type { Scene } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import { listScenesOfFlight } from '#main/store/scenes';
import { type Sighting, sightingsIn } from '#main/store/sightings';
import { changeView, findView, listViews, type View } from '#main/store/views';
import { currentIn } from './candidates';

/** A stored view with its scene, and its place on the Earth if it has one. */
export interface SceneView {
  view: View;
  scene: Scene;
  spot: Spot | null;
}

export function sceneViews(scene: Scene, views: View[]): SceneView[] {
  const spotOf = views.length > 0 ? spotsIn(scene.info) : null;
  return views.map((view) => ({ view, scene, spot: spotOf?.(boundsOf(view.outline)) ?? null }));
}

const isTarget = ({ view }: SceneView): boolean => view.verdict === 'confirmed';
const strength = ({ view }: SceneView): number => view.found?.score ?? -Number.MAX_VALUE;

function outlined({ view: { id, origin, verdict, outline, found }, scene }: SceneView): OutlinedView {
  const bounds = boundsOf(outline);
  const { gsd } = scene.info;
  return {
    id,
    sceneId: scene.id,
    scene: scene.name,
    revision: scene.revision,
    capturedAt: scene.capturedAt,
    origin,
    verdict,
    x: found?.x ?? bounds.x + (bounds.width >> 1),
    y: found?.y ?? bounds.y + (bounds.height >> 1),
    bounds,
    outline,
    score: found?.score ?? null,
    band: found?.band ?? null,
    sizeM: gsd && gsd * Math.max(bounds.width, bounds.height),
    contrasts: found?.contrasts ?? {},
    pixels: found?.pixels,
    likelihood: found?.likelihood,
  };
}

/** The object that some stored views make. One target among them confirms it. */
export function objectOf(
  members: SceneView[],
  { number, figures }: Pick<Sighting, 'number' | 'figures'>,
): ListedObject<OutlinedView> {
  const ranked = members.toSorted(
    (a, b) => Number(isTarget(b)) - Number(isTarget(a)) || strength(b) - strength(a),
  );
  const views = ranked.map(({ view }) => view);
  const timeOf = ({ scene }: SceneView): string => scene.capturedAt ?? '';
  const placing = figures?.moved ? [ranked.reduce((a, b) => (timeOf(b) > timeOf(a) ? b : a))] : ranked;
  return {
    id: Math.min(...views.map(({ id }) => id)),
    number,
    // A search's figures are shown only while one of the views that it found is current.
    ...((views.some(({ found }) => found) ? figures : null) ?? {
      score: views[0].found?.score ?? null,
      falseAlarmsPerHectare: null,
      isShortListed: true,
      looks: views.length,
      moved: false,
    }),
    ...positionOf(placing.flatMap(({ spot }) => spot ?? [])),
    capturedAt: placing[0].scene.capturedAt,
    verdict: views.find(({ verdict }) => verdict !== 'open')?.verdict ?? 'open',
    className: views.find(({ className }) => className)?.className ?? null,
    note: [...new Set(views.flatMap(({ note }) => note || []))].join('\n'),
    views: ranked.map(outlined),
  };
}

/** A target that was marked over a candidate takes that one's place in its object. Returns the other loose views. */
function replaceCandidates(sighted: SceneView[][], loose: SceneView[]): SceneView[] {
  const seats = groupBy(
    sighted.flatMap((group) => group.map((member, at) => ({ group, at, member }))),
    ({ member }) => member.scene.id,
  );
  return loose.filter((target) => {
    const seat =
      isTarget(target) &&
      seats.get(target.scene.id)?.find(({ group, at }) => {
        const { found } = group[at].view;
        return found && !isTarget(group[at]) && contains(target.view.outline, [found.x + 0.5, found.y + 0.5]);
      });
    if (seat) seat.group[seat.at] = target;
    return !seat;
  });
}

/** Targets that no search merged join others of their class at the same place. */
function groupMembers(
  members: SceneView[],
  sightingOf: (member: SceneView) => Sighting | undefined,
): { members: SceneView[]; sighting?: Sighting }[] {
  const bySighting = groupBy(members, sightingOf);
  const unsighted = bySighting.get(undefined) ?? [];
  bySighting.delete(undefined);
  const loose = replaceCandidates([...bySighting.values()], unsighted);
  const owners = new Map([...bySighting].flatMap(([sighting, own]) => own.map((one) => [one, sighting])));
  const targets = [...owners.keys(), ...loose].flatMap((member) =>
    member.spot && isTarget(member) ? { ...member.spot, member } : [],
  );
  const links = [...groupBy(targets, ({ member }) => classKey(member.view.className ?? '')).values()]
    .flatMap(linksBetween)
    .map(({ a, b, strain }) => ({ a: a.member, b: b.member, strain }));
  const ownerOf = (group: SceneView[]): Sighting | undefined =>
    group.map((member) => owners.get(member)).find(Boolean);
  return joinViews(
    [...bySighting.values(), ...loose.map((member) => [member])],
    links,
    ({ scene }) => scene.id,
    (first, second) => !(ownerOf(first) && ownerOf(second)),
  ).map((group) => ({ members: group, sighting: ownerOf(group) }));
}

/** The objects that some views of one flight make, by number. One that has none of its own comes after the others. */
export function objectsAmong(project: Project, members: SceneView[]): ListedObject<OutlinedView>[] {
  const sightings = sightingsIn(project, [...new Set(members.map(({ scene }) => scene.id))]);
  const sightingOf = ({ view }: SceneView): Sighting | undefined => sightings.get(view.sightingId ?? 0);
  // A view on another list belongs here only as a target.
  const groups = groupMembers(
    members.filter((member) => isTarget(member) || !sightingOf(member)?.list),
    (member) => (sightingOf(member)?.list ? undefined : sightingOf(member)),
  );
  const objects = groups
    .map(({ members: own, sighting }) => objectOf(own, sighting ?? { number: 0, figures: null }))
    .sort((a, b) => a.id - b.id);
  let last = [...sightings.values()].reduce((most, { list, number }) => Math.max(most, list ? 0 : number), 0);
  // Flights that were merged may each have had the same number.
  const taken = new Set([0]);
  for (const object of objects) {
    if (taken.has(object.number)) object.number = ++last;
    taken.add(object.number);
  }
  return objects.sort((a, b) => a.number - b.number);
}

export type CheckedScene = Scene & { withheld: string | null };

export async function checkedScenes(project: Project, flightId: number, work: Work): Promise<CheckedScene[]> {
  const scenes: CheckedScene[] = [];
  for (const { id } of listScenesOfFlight(project, flightId))
    scenes.push(await checkScene(project, id, work));
  return scenes;
}

/** The objects in one flight's scenes, by number: what its last search found, while that is current, and all its targets. */
export function objectsIn(project: Project, scenes: CheckedScene[]): ListedObject<OutlinedView>[] {
  const members = scenes.flatMap((scene) => {
    const isCurrent = currentIn(project, scene);
    const views = listViews(project, scene.id).flatMap((view): View | [] => {
      const isFound = !scene.withheld && view.search !== null && isCurrent(view.search);
      if (view.isRemoved || !(isFound || view.verdict === 'confirmed')) return [];
      return isFound ? view : { ...view, found: null };
    });
    return sceneViews(scene, views);
  });
  return objectsAmong(project, members);
}

export async function listFlightObjects(
  project: Project,
  flightId: number,
  work: Work,
): Promise<ListedObject<OutlinedView>[]> {
  return objectsIn(project, await checkedScenes(project, flightId, work));
}

const JUDGING: Record<Verdict, string> = {
  open: 'reopening',
  confirmed: 'confirming',
  rejected: 'rejecting',
};
export const USUAL_CLASS = 'target';

/**
 * Says something of all the views of an object, as one edit. What is not given stays as it is, so confirming keeps a
 * class. False where the verdict is not taken, since it would remove a target that was drawn or imported.
 */
export function judgeObject(
  project: Project,
  viewIds: number[],
  { verdict, className, note }: Partial<Judgement>,
  screen: EditPlace['screen'] = 'detection',
): boolean {
  const views = viewIds.map((id) => {
    const view = findView(project, id);
    if (!view || view.isRemoved) throw new InputError('A later search has replaced that object.');
    return view;
  });
  if (verdict && verdict !== 'confirmed' && views.some(({ origin }) => origin !== 'detected')) return false;
  const before = views.find((view) => view.className)?.className;
  const named = className ?? (verdict === 'confirmed' ? (before ?? USUAL_CLASS) : undefined);
  const label = `${verdict ? JUDGING[verdict] : 'describing'} an object`;
  project.history.edit({ label, screen, sceneId: views[0].sceneId, itemId: Math.min(...viewIds) }, () => {
    for (const { id } of views) changeView(project, id, { verdict, className: named, note });
    for (const { sceneId } of views) sendTargetsToCaptures(project, sceneId);
  });
  return true;
}
