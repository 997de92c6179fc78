import type { FoundView } from '#main/shared/detection/objects';
import { groupBy } from '#main/shared/group-by';
import { median } from '#main/shared/median';
import type { Point } from '#main/shared/target';
import { areaOf, intersect } from '#main/shared/window';
import { locate, metresApart, searchNear } from '../join-views';
import { slackBetween } from './ground-views';
import type { Sighted } from './weigh-places';

/** Bounds that share this much of the smaller are of one thing. Those of cars that stand askew in a row share a third. */
const SHARED = 0.5;

type Place<View> = Sighted<View>[];

/** Whether two views differ from their ground in much the same way: their contrasts lie within 60° of each other. */
function leanAlike({ contrasts: a }: FoundView, { contrasts: b }: FoundView): boolean {
  const dot = Object.keys(a).reduce((sum, band) => sum + a[band] * b[band], 0);
  return dot > 0.5 * Math.hypot(...Object.values(a)) * Math.hypot(...Object.values(b));
}

function showsSame<View extends FoundView>(part: Sighted<View>, whole: Place<View>): boolean {
  const beside = whole.find(({ scene }) => scene === part.scene)?.view;
  if (beside) {
    const [own, other] = [part.view, beside].map(({ bounds }) => areaOf(bounds));
    // The wide outline of a faint car may hold a small, strong thing that is no part of it, such as a road marking.
    if (own > 2 * other && !leanAlike(part.view, beside)) return false;
    return areaOf(intersect(part.view.bounds, beside.bounds)) >= SHARED * Math.min(own, other);
  }
  return whole.some(
    (seen) =>
      slackBetween(part, seen) !== null &&
      metresApart(part.position, seen.position) < SHARED * Math.max(part.radiusM, seen.radiusM),
  );
}

interface Extent<View> {
  place: Place<View>;
  position: Point;
  /** That of its widest view. */
  radiusM: number;
}

/** A piece has at most this share of its whole's size and of its views, and lies this near its widest outline, m. */
const PIECE = 0.6;
const GAP_M = 1;

const usualRadius = ({ place }: Extent<unknown>): number => median(place.map(({ radiusM }) => radiusM));

/**
 * Whether one place is another, or a piece of it, by where they lie. A neighbour's middle lies further off than that, and
 * it is as large or is seen apart in every view. A boot or a windscreen stands out only now and then.
 */
function liesWithin<View>(piece: Extent<View>, whole: Extent<View>): boolean {
  if (slackBetween(piece.place[0], whole.place[0]) === null) return false;
  const apart = metresApart(piece.position, whole.position);
  if (apart < 0.75 * Math.max(usualRadius(piece), usualRadius(whole))) return true;
  return (
    piece.place.length <= PIECE * whole.place.length &&
    piece.radiusM <= PIECE * whole.radiusM &&
    apart < whole.radiusM + GAP_M
  );
}

/**
 * A detector may find a car and its bonnet too. Where most views of a place overlap those of a stronger one, that one
 * takes the stronger view of each scene. The views that are left over are returned as `parts`.
 */
export function foldParts<View extends FoundView>(
  places: Place<View>[],
  plain: number,
): { wholes: Place<View>[]; parts: Place<View>[] } {
  const ranked = places
    .map((place) => ({
      place,
      position: locate(place).position,
      radiusM: Math.max(...place.map(({ radiusM }) => radiusM)),
      weight: place.reduce((sum, { view }) => sum + view.score - plain, 0),
      folded: place,
      isWhole: false,
    }))
    .sort((a, b) => b.weight - a.weight);
  const near = searchNear(ranked);
  const widest = ranked.reduce((most, { radiusM }) => Math.max(most, radiusM), 0);
  const parts: Place<View>[] = [];
  for (const entry of ranked) {
    const { place, position, radiusM } = entry;
    // A whole is matched by its own views alone, or a wide part could join it to its neighbour.
    const overlaps = (other: Extent<View>): boolean =>
      2 * place.filter((seen) => showsSame(seen, other.place)).length > place.length;
    const whole = near(position, radiusM + widest + GAP_M).find(
      (other) => other.isWhole && (overlaps(other) || liesWithin(entry, other)),
    );
    entry.isWhole = !whole;
    if (!whole) continue;
    const both = [...whole.folded, ...place].sort((a, b) => b.view.score - a.view.score);
    const byScene = [...groupBy(both, ({ scene }) => scene).values()];
    whole.folded = byScene.map(([strongest]) => strongest);
    const left = byScene.flatMap((views) => views.slice(1));
    if (left.length > 0) parts.push(left);
  }
  return { wholes: ranked.flatMap(({ isWhole, folded }) => (isWhole ? [folded] : [])), parts };
}
