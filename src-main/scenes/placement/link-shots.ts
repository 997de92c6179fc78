import type { LevelledKeypoints, Link, Ties } from '#main/analysis/placement/links';
import { choosePairs, sweepOrder } from '#main/analysis/placement/pairs';
import type { Shot } from '#main/analysis/placement/shots';
import { keptIn } from '#main/runtime/resumable';
import type { Work } from '#main/runtime/work';
import { userMessage } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';
import findKeypoints from './tasks/keypoints';
import findTies from './tasks/ties';

export interface Linking {
  /** Where each shot's finished ties are kept, so that a job that starts again does only the rest. */
  resumeFolder?: string;
  /** Called after each shot, with the share of them that is done. */
  onProgress(share: number, linksSoFar: () => Link[]): Promise<void>;
}

/**
 * Matches each shot with its neighbours. `stored` is each shot's files. The flight is swept from one end to the
 * other, and keypoints are held only until their last neighbour is done. Also gives why any shot could not be read.
 */
export async function linkShots(
  shots: Shot[],
  stored: SourceDescription[],
  { resumeFolder, onProgress }: Linking,
  work: Work,
): Promise<{ links: Link[]; damaged: Map<number, string> }> {
  const order = sweepOrder(shots);
  const ranks = new Map(order.map((shot, rank) => [shot, rank]));
  const partners = choosePairs(shots.map(({ position }) => position));
  const earlier = partners.map((others, own) =>
    [...others].filter((other) => (ranks.get(other) as number) < (ranks.get(own) as number)),
  );
  const usesLeft = partners.map((others, own) => 1 + others.size - earlier[own].length);
  const held = new Map<number, Promise<LevelledKeypoints | null>>();
  const damaged = new Map<number, string>();
  const silent = work.observedBy({ progress() {} });

  function keypointsOf(at: number): Promise<LevelledKeypoints | null> {
    const found =
      held.get(at) ??
      silent.run(findKeypoints, { stored: stored[at], shot: shots[at] }).catch((error: unknown) => {
        const cause = userMessage(error);
        if (cause === null) throw error;
        damaged.set(at, cause);
        return null;
      });
    held.set(at, found);
    return found;
  }

  async function tiesOf(own: number): Promise<{ ties: [number, Ties | null][]; damage?: string }> {
    const [first, ...rest] = await Promise.all([own, ...earlier[own]].map(keypointsOf));
    const others = rest.filter((keypoints) => keypoints !== null);
    const ties = first && others.length ? await silent.run(findTies, { own: first, others }) : [];
    const sound = earlier[own].filter((_, at) => rest[at]);
    return { ties: ties.map((found, at) => [sound[at], found]), damage: damaged.get(own) };
  }

  const links: Link[][] = shots.map(() => []);
  let done = 0;
  await work.map(order, async (own) => {
    const involved = [own, ...earlier[own]];
    const key = ['placement/ties', involved.map((at) => [at, stored[at], shots[at].rotation])];
    const { ties, damage } = await (resumeFolder
      ? keptIn(resumeFolder, key, () => tiesOf(own))
      : tiesOf(own));
    if (damage) damaged.set(own, damage);
    links[own] = ties.flatMap(([other, found]) => (found ? [{ ...found, from: own, to: other }] : []));
    for (const at of involved) if (--usesLeft[at] === 0) held.delete(at);
    await onProgress(++done / shots.length, () => links.flat());
  });
  return { links: links.flat(), damaged };
}
