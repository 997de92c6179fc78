import * as z from 'zod';
import { type Placement, sightOf, type Unplaced } from '#main/shared/flights/placement';
import { lonLatAt, metresFrom } from '#main/shared/georeference';
import type { Project } from '#main/store/project';
import type { StoredScene } from '#main/store/scenes';
import { settingName } from '#main/store/setting-names';
import { type StoredSetting, storedSetting } from '#main/store/settings';
import { type Move, movePlacement } from '../move-placement';
import { spotField } from '../settings';
import { viewsOf } from './captures';

/** A spot of a move, with the stored pixel that showed it. Placing a flight again may put that pixel elsewhere. */
const pinField = spotField.extend({
  seenAt: z.object({ sceneId: z.int(), pixel: z.tuple([z.number(), z.number()]) }).optional(),
});
type Pin = z.output<typeof pinField>;

/** By the id of each capture's scene. */
type Placements = Map<number, Placement | Unplaced>;

const movesOf = (flightId: number): StoredSetting<Pin[][]> =>
  storedSetting(settingName('moves of flight', flightId), z.array(z.array(pinField).length(2)), [], {
    label: 'moving a flight',
    screen: 'flights',
  });

function pinned(spot: Pin, captures: StoredScene[]): Pin {
  const [view] = viewsOf(captures, spot.from);
  const placement = captures.find(({ id }) => id === view?.sceneId)?.preparation.placement;
  if (!placement?.by) return spot;
  const pixel = sightOf(placement).toPixel(metresFrom(placement.origin, spot.from));
  return { ...spot, seenAt: { sceneId: view.sceneId, pixel } };
}

/** Rounding must not make an edit of placing a flight just as it was. */
const SAME_SPOT_M = 0.01;

function asPlaced({ from, to, seenAt }: Pin, placements: Placements): Pin {
  const placement = seenAt && placements.get(seenAt.sceneId);
  if (!seenAt || !placement?.by) return { from, to };
  const now = lonLatAt(placement.origin, sightOf(placement).toGround(seenAt.pixel));
  return { from: Math.hypot(...metresFrom(from, now)) < SAME_SPOT_M ? from : now, to };
}

/** Keeps a move for when the flight is placed again. `captures` lie as they did before it. */
export function keepMove(project: Project, flightId: number, move: Move, captures: StoredScene[]): void {
  const moves = movesOf(flightId);
  moves.save(project, [...moves.read(project), move.map((spot) => pinned(spot, captures))]);
}

/** A flight's new placements, moved as the analyst has moved it. */
export function withMoves(project: Project, flightId: number, placed: Placements): Placements {
  let placements = placed;
  for (const [first, second] of movesOf(flightId).read(project)) {
    const move: Move = [asPlaced(first, placements), asPlaced(second, placements)];
    placements = new Map([...placements].map(([id, one]) => [id, one.by ? movePlacement(one, move) : one]));
  }
  return placements;
}

/** Gives a flight that was merged from others, or split off one, the moves of the first of them that has any. */
export function inheritMoves(project: Project, flightId: number, fromIds: number[]): void {
  const moves = fromIds.map((id) => movesOf(id).read(project)).find((own) => own.length);
  if (moves) movesOf(flightId).save(project, moves);
}
