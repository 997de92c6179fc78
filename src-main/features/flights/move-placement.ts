import { fitSimilarity, type PointPair } from '#main/analysis/matching/fit-transform';
import { heightAt, type Placement } from '#main/shared/flights/placement';
import { about, inTurn } from '#main/shared/flights/rotation';
import { metresFrom } from '#main/shared/georeference';
import { applyHomography, invertHomography } from '#main/shared/imagery/alignment';
import { boundsOf } from '#main/shared/outline';
import type { Point } from '#main/shared/target';

/** Two spots, each by the longitude and latitude where a flight has it and where it should. */
export type Move = [PointPair, PointPair];

/** The turn, scale and shift of a move, in metres from `origin`. */
export function similarityOf(move: Move, origin: Point): number[] {
  return fitSimilarity(
    move.map(({ from, to }) => ({ from: metresFrom(origin, from), to: metresFrom(origin, to) })),
  );
}

/** The same capture, with the whole flight shifted, turned and scaled. */
export function movePlacement(placement: Placement, move: Move): Placement {
  const { origin, position, rotation, ground } = placement;
  const h = similarityOf(move, origin);
  const back = invertHomography(h);
  const scale = Math.hypot(h[0], h[3]);
  const { west, south, cell, columns } = ground;
  const east = west + (columns - 1) * cell;
  const north = south + (ground.heights.length / columns - 1) * cell;
  const corners: Point[] = [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
  ];
  // The nodes stay on the flight's grid, so that neighbours still share them.
  const nodes = boundsOf([
    [corners.map((corner) => applyHomography(h, corner).map((metres) => metres / cell) as Point)],
  ]);
  const heights = Array.from({ length: (nodes.width + 1) * (nodes.height + 1) }, (_, at) => {
    const node: Point = [
      (nodes.x + (at % (nodes.width + 1))) * cell,
      (nodes.y + Math.floor(at / (nodes.width + 1))) * cell,
    ];
    return Number((scale * heightAt(ground, ...applyHomography(back, node))).toFixed(2));
  });
  return {
    ...placement,
    position: [...applyHomography(h, [position[0], position[1]]), scale * position[2]],
    rotation: inTurn(about([0, 0, Math.atan2(h[3], h[0])]), rotation),
    ground: { west: nodes.x * cell, south: nodes.y * cell, cell, columns: nodes.width + 1, heights },
  };
}
