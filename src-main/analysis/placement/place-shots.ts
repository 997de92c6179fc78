import type { Progress } from '#main/raster/blocks';
import type { Placement, Unplaced } from '#main/shared/flights/placement';
import type { Point } from '#main/shared/target';
import { fitBlocks } from './blocks';
import { type HeightClues, placerByTags } from './by-tags';
import type { Link } from './links';
import type { Shot } from './shots';

/** One camera's shots of one flight, with what is known of them. */
export interface Survey extends HeightClues {
  origin: Point;
  shots: Shot[];
  links: Link[];
}

/** Each shot's placement: by matching where its links hold it, and otherwise by its tags. */
export function placeShots(
  { origin, shots, links, ...clues }: Survey,
  progress?: Progress,
): (Placement | Unplaced)[] {
  const blocks = fitBlocks(shots, links, progress);
  const matched = new Map(blocks.flatMap(({ fitted }) => [...fitted]));
  const byTags = placerByTags(shots, blocks, clues);
  return shots.map((shot, at) => {
    const fitted = matched.get(at) ?? byTags(shot);
    if (!fitted.by) return fitted;
    return { ...fitted, origin, band: shot.band, errorM: Math.ceil(10 * fitted.errorM) / 10 };
  });
}
