import Flatbush from 'flatbush';
import type { Pose } from '#main/shared/flights/placement';

const NEAREST = 5;
/** The nearest capture in each of this many directions is tried too, which ties one line to the next. */
const SECTORS = 8;
/** Enough to reach the next line where captures lie close along their own. */
const CONSIDERED = 80;

export function indexOfPlaces(places: number[][]): Flatbush {
  const index = new Flatbush(places.length);
  for (const [east, north] of places) index.add(east, north);
  index.finish();
  return index;
}

/** The positions of the poses along the flight's longer axis. In this order, neighbours are never far apart. */
export function sweepOrder(poses: Pose[]): number[] {
  const mean = (of: (east: number, north: number) => number): number =>
    poses.reduce((sum, { position }) => sum + of(position[0], position[1]), 0) / poses.length;
  const east = mean((x) => x);
  const north = mean((_, y) => y);
  const skew = mean((x, y) => 2 * (x - east) * (y - north));
  const angle =
    Math.atan2(
      skew,
      mean((x, y) => (x - east) ** 2 - (y - north) ** 2),
    ) / 2;
  const along = poses.map(({ position }) => position[0] * Math.cos(angle) + position[1] * Math.sin(angle));
  return [...poses.keys()].sort((a, b) => along[a] - along[b]);
}

/** For each camera's place, the others whose pictures are likely to overlap its own. It needs no height or yaw, which may be wrong. */
export function choosePairs(places: number[][]): Set<number>[] {
  const index = indexOfPlaces(places);
  const partners = places.map(() => new Set<number>());
  function pair(a: number, b: number): void {
    partners[a].add(b);
    partners[b].add(a);
  }
  for (const [own, position] of places.entries()) {
    // Captures that follow each other overlap even where a fix is wild.
    if (own > 0) pair(own - 1, own);
    const near = index.neighbors(position[0], position[1], CONSIDERED + 1).filter((other) => other !== own);
    const offsets = near.map((other) => [0, 1].map((axis) => places[other][axis] - position[axis]));
    const filled = new Set<number>();
    for (const [rank, other] of near.entries()) {
      const bearing = Math.atan2(offsets[rank][0], offsets[rank][1]);
      const sector = (Math.round((SECTORS * bearing) / (2 * Math.PI)) + SECTORS) % SECTORS;
      if (rank < NEAREST || !filled.has(sector)) pair(own, other);
      filled.add(sector);
    }
  }
  return partners;
}
