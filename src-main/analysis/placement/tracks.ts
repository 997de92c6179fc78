import { rotateBack, type Vector } from '#main/shared/flights/rotation';
import { groupBy } from '#main/shared/group-by';
import { DisjointSets } from './disjoint-sets';
import type { RoughPose } from './first-fit';
import type { Link } from './links';
import { levelled, type Shot } from './shots';

/** A spot as one shot saw it: along this ray of its tags' lens. */
export interface Sighting {
  shot: number;
  right: number;
  down: number;
  /** 1 where it fits, and towards 0 where it does not. */
  trust: number;
}

/** One spot of the world, and every sighting of it, in the order of the shots. */
export interface Track {
  point: Vector;
  sightings: Sighting[];
}

/** Chains the ties of many links into tracks, each starting on the level ground of its first shot. */
export function tracksOf(shots: Shot[], poses: RoughPose[], links: Link[]): Track[] {
  const numbers = shots.map(() => new Map<number, number>());
  const sightings: Sighting[] = [];
  const sets = new DisjointSets(links.reduce((sum, link) => sum + link.keypoints.length, 0));
  function numberOf(shot: number, { keypoints, places }: Link, at: number): number {
    const known = numbers[shot].get(keypoints[at]);
    if (known !== undefined) return known;
    const [right, down, ahead] = rotateBack(shots[shot].rotation, [places[2 * at], places[2 * at + 1], -1]);
    numbers[shot].set(keypoints[at], sightings.length);
    return sightings.push({ shot, right: right / ahead, down: down / ahead, trust: 1 }) - 1;
  }
  for (const link of links)
    for (let at = 0; at < link.keypoints.length; at += 2)
      sets.join(numberOf(link.from, link, at), numberOf(link.to, link, at + 1));

  return [...groupBy(sightings, (_, at) => sets.rootOf(at)).values()].flatMap((own): Track[] => {
    own.sort((a, b) => a.shot - b.shot);
    // A chain that comes to two spots of one picture has a false tie in it.
    if (own.some(({ shot }, at) => shot === own[at + 1]?.shot)) return [];
    const { position, rotation, height } = poses[own[0].shot];
    const [east, north] = levelled(rotation, [own[0].right, own[0].down]);
    const point: Vector = [position[0] + height * east, position[1] + height * north, position[2] - height];
    return [{ point, sightings: own }];
  });
}

/** The tracks that the adjustment needs: the longest, until each square of `cell` in every picture has one. */
export function thinTracks(tracks: Track[], cell: number): Track[] {
  const filled = new Set<number>();
  const cellOf = ({ shot, right, down }: Sighting): number =>
    shot * 2 ** 16 + Math.floor(right / cell + 128) * 2 ** 8 + Math.floor(down / cell + 128);
  return tracks
    .toSorted((a, b) => b.sightings.length - a.sightings.length)
    .filter(({ sightings }) => {
      const cells = sightings.map(cellOf);
      if (cells.every((key) => filled.has(key))) return false;
      for (const key of cells) filled.add(key);
      return true;
    });
}
