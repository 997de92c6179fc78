import { georeference } from '#main/raster/georeference';
import type { ObjectPosition } from '#main/shared/detection/objects';
import { gsdOf } from '#main/shared/flights/placement';
import { mgrsOf } from '#main/shared/mgrs';
import type { RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import type { Window } from '#main/shared/window';
import { LARGEST_ERROR, type Link, type Located, linksByPosition, locate } from '../join-views';

/** The middle of a view on the Earth. */
export interface Spot extends Located {
  /** Half the longer side of its bounds. */
  radiusM: number;
  /** Scenes of one frame were fitted to each other, so they agree far better than their errors say. */
  frame: string | null;
}

/** How far two views of one low thing may lie apart in one frame, m: it leans, and the ground is not known exactly. */
const LEAN_M = 1;

export function frameOf({ placement }: RasterInfo): string | null {
  return placement?.by === 'matching' ? placement.origin.join() : null;
}

/** Puts a scene's views on the Earth. Null where it has no place. */
export function spotsIn(info: RasterInfo): ((bounds: Window) => Spot) | null {
  const earth = georeference(info);
  if (!earth) return null;
  const gsd = info.placement ? gsdOf(info.placement) : (info.gsd ?? 0);
  const frame = frameOf(info);
  return ({ x, y, width, height }) => ({
    position: earth.toLonLat([x + width / 2, y + height / 2]),
    errorM: earth.errorM,
    radiusM: (gsd * Math.max(width, height)) / 2,
    frame,
  });
}

type Framed = Pick<Spot, 'errorM' | 'frame'>;

/** How far apart two scenes may put one point, m. Null where they cannot tell neighbours apart. */
export function slackBetween(a: Framed, b: Framed): number | null {
  if (a.frame !== null && a.frame === b.frame) return LEAN_M;
  return Math.max(a.errorM, b.errorM) > LARGEST_ERROR ? null : Math.hypot(LEAN_M, a.errorM, b.errorM);
}

/**
 * How far apart two views of one thing may lie, m. Each may outline another part of it, but a long kerb must not
 * gather every small thing along it.
 */
export function reachBetween(a: Spot, b: Spot): number {
  const slack = slackBetween(a, b);
  return slack === null
    ? 0
    : slack + Math.min(Math.max(a.radiusM, b.radiusM), 2 * Math.min(a.radiusM, b.radiusM));
}

export function linksBetween<View extends Spot>(views: View[]): Link<View>[] {
  const isOneFrame = views.every(({ frame }) => frame !== null && frame === views[0].frame);
  const worst = isOneFrame ? 0 : views.reduce((most, { errorM }) => Math.max(most, errorM), 0);
  const slack = Math.hypot(LEAN_M, Math.SQRT2 * Math.min(worst, LARGEST_ERROR));
  return linksByPosition(views, reachBetween, ({ radiusM }) => slack + radiusM);
}

export function positionOf(spots: Located[]): ObjectPosition {
  if (spots.length === 0) return { longitude: null, latitude: null, errorM: null, mgrs: null };
  const { position, errorM } = locate(spots);
  return { longitude: position[0], latitude: position[1], errorM, mgrs: mgrsOf(position) || null };
}

export function lonLatOf({ longitude, latitude }: ObjectPosition): Point | null {
  return longitude === null || latitude === null ? null : [longitude, latitude];
}
