import * as z from 'zod';
import type { Work } from '#main/runtime/work';
import { damagedBy } from '#main/scenes/placement/surveys';
import type { FlightMap } from '#main/shared/flights/flight-map';
import { inNaturalOrder } from '#main/shared/natural-order';
import type { Project } from '#main/store/project';
import { listScenes, type StoredScene } from '#main/store/scenes';
import { bookmark } from '#main/store/settings';

/** A capture that an import could not read has no scene, so it goes with the flight of the one before it on the card. */
const unread = bookmark(
  'unreadCaptures',
  z.array(z.object({ name: z.string(), cause: z.string(), besideId: z.int() })),
  [],
);

/** Runs an import, which gives the ids of its scenes, and keeps what it left out and why. */
export async function keepingUnread(
  project: Project,
  work: Work,
  importing: (work: Work) => Promise<number[]>,
): Promise<number[]> {
  const causes = new Map<string, string>();
  function leftOut(name: string, cause: string): void {
    causes.set(name, cause);
    work.leaveOut([{ name, cause }]);
  }
  const ids = await importing(work.observedBy({ leftOut }));
  const imported = new Set(causes.size ? ids : []);
  const scenes = listScenes(project)
    .filter(({ id }) => imported.has(id))
    .sort((a, b) => inNaturalOrder(a.name, b.name));
  if (scenes.length === 0) return ids;
  const added = [...causes].map(([name, cause]) => {
    const beside = scenes.findLast((scene) => inNaturalOrder(scene.name, name) < 0) ?? scenes[0];
    return { name, cause, besideId: beside.id };
  });
  const others = unread
    .read(project)
    .filter(({ name, besideId }) => !(causes.has(name) && imported.has(besideId)));
  unread.save(project, [...others, ...added]);
  return ids;
}

/** Those that lay among a flight's captures, and have not been imported since. */
export function unreadAmong(project: Project, captures: StoredScene[]): FlightMap['leftOut'] {
  return unread
    .read(project)
    .filter(
      ({ name, besideId }) =>
        captures.some(({ id }) => id === besideId) && !captures.some((one) => one.name === name),
    )
    .map(({ name, cause }) => ({ sceneId: null, name, cause: damagedBy(cause).cause }));
}
