import type { Finding } from '#main/shared/findings/findings';
import { metresFrom } from '#main/shared/georeference';
import { groupBy } from '#main/shared/group-by';
import { boundsOf } from '#main/shared/outline';
import type { Outline } from '#main/shared/target';
import { growWindow } from '#main/shared/window';

type Placed = Pick<Finding, 'position' | 'sizeM'>;

/** One of our objects, as far as matching needs it. */
export interface OwnObject extends Placed {
  views: { scene: string; seenAt: string | null; outline: Outline }[];
  /** It has a verdict or is on the short list. The rest lie so thickly that one would be near any position. */
  isProminent: boolean;
}

export interface Match {
  /** The place of the object among ours. */
  object: number;
  /** Null where both stations saw it in the very same picture, which leaves no doubt. */
  distanceM: number | null;
}

/** Two searches of one picture may outline a thing a little differently, px. */
const PIXEL_SLACK = 2;
/** Errors hold nine times in ten. Half as much again holds 99 times in 100, if they are normal. */
const ERROR_REACH = 1.5;
const LEAST_SIZE_M = 2;
/** An orthophoto states no error of its own, and is seldom nearer than this, m. */
const LEAST_ERROR_M = 2;

/** Folders differ between stations, and cameras use a name again, so a picture is known by its file and minute. */
function pictureKey(scene: string, seenAt: string | null): string {
  return `${scene.split(/[\\/]/).at(-1)?.toLowerCase()} ${seenAt?.slice(0, 16) ?? ''}`;
}

/** The larger of two reports' sizes, m. Things whose middles are nearer than this would touch. */
export function largerSize(a: Pick<Placed, 'sizeM'>, b: Pick<Placed, 'sizeM'>): number {
  return Math.max(LEAST_SIZE_M, a.sizeM ?? 0, b.sizeM ?? 0);
}

/** How far apart two reports of one thing may lie, m. */
function reachOf(a: Placed, b: Placed): number {
  const errors = [a, b].map(({ position }) => Math.max(LEAST_ERROR_M, position?.errorM ?? 0));
  return ERROR_REACH * Math.hypot(...errors) + largerSize(a, b) / 2;
}

/** Null unless both have a position. */
function metresBetween({ position: from }: Placed, { position: to }: Placed): number | null {
  return (
    from && to && Math.hypot(...metresFrom([from.longitude, from.latitude], [to.longitude, to.latitude]))
  );
}

/** False only where their positions rule out that two reports are of one thing. */
export function mayBeSame(a: Placed, b: Placed): boolean {
  return (metresBetween(a, b) ?? 0) <= reachOf(a, b);
}

/** For each finding of one list, our object at its place. No object is matched twice, and the surest pairs go first. */
export function matchFindings(theirs: Finding[], ours: OwnObject[]): (Match | null)[] {
  const byPicture = groupBy(
    ours.flatMap(({ views }, object) => views.map((view) => ({ ...view, object }))),
    ({ scene, seenAt }) => pictureKey(scene, seenAt),
  );
  const prominent = [...ours.keys()].filter((object) => ours[object].isProminent);

  function inSamePicture(finding: Finding): (Match & { gap: number })[] {
    const { pixel, seenAt } = finding;
    if (!pixel) return [];
    return (byPicture.get(pictureKey(pixel.scene, seenAt)) ?? []).flatMap(({ outline, object }) => {
      const { x, y, width, height } = growWindow(boundsOf(outline), PIXEL_SLACK);
      const across = Math.abs(pixel.x - x - width / 2);
      const down = Math.abs(pixel.y - y - height / 2);
      const isInside = across <= width / 2 && down <= height / 2;
      // Every orthophoto of a day may bear the same name.
      if (!isInside || !mayBeSame(finding, ours[object])) return [];
      return { object, distanceM: null, gap: Math.hypot(across, down) };
    });
  }

  function nearby(finding: Finding): (Match & { gap: number })[] {
    return prominent.flatMap((object) => {
      const distanceM = metresBetween(finding, ours[object]);
      if (distanceM === null || distanceM > reachOf(finding, ours[object])) return [];
      return { object, distanceM, gap: distanceM };
    });
  }

  const matches = theirs.map((): Match | null => null);
  const taken = new Set<number>();
  for (const candidatesOf of [inSamePicture, nearby]) {
    const pairs = theirs.flatMap((finding, at) =>
      matches[at] ? [] : candidatesOf(finding).map((pair) => ({ ...pair, at })),
    );
    for (const { at, object, distanceM } of pairs.sort((a, b) => a.gap - b.gap)) {
      if (matches[at] || taken.has(object)) continue;
      matches[at] = { object, distanceM };
      taken.add(object);
    }
  }
  return matches;
}
