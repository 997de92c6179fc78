import type { Homography } from '#main/shared/imagery/alignment';
import {
  applyHomography,
  compose,
  IDENTITY,
  invertHomography,
  translation,
} from '#main/shared/imagery/alignment';
import type { Scene } from '#main/shared/scene';
import type { Point } from '#main/shared/target';

/** What decides where a scene's prepared pixels lie. */
export type Frame = Pick<Scene, 'info' | 'preparation'>;

/** The band that outlines were drawn to fit, as its position before and after. */
function anchorBand(from: Frame, to: Frame): [number, number] {
  const isSameBands = from.info.bands.length === to.info.bands.length;
  const positionIn = (frame: Frame, other: Frame, band: number): number =>
    isSameBands ? band : frame.info.bands.findIndex(({ name }) => name === other.info.bands[band].name);
  const wanted = to.preparation.alignment && positionIn(from, to, to.preparation.alignment.reference);
  const before = from.preparation.alignment?.reference ?? Math.max(0, wanted ?? 0);
  return [before, positionIn(to, from, before)];
}

/** Where a point of a scene lies once it is prepared in another way, or on another grid. Null where nothing moves. */
export function frameChange(from: Frame, to: Frame): ((point: Point) => Point) | null {
  const [before, after] = anchorBand(from, to);
  const rescale = [to.info.width / from.info.width, 0, 0, 0, to.info.height / from.info.height, 0, 0, 0, 1];
  // A warp counts from the first pixel's centre, and an outline from its corner.
  const fromCorner = (warp: Homography = IDENTITY): Homography =>
    compose(translation(0.5, 0.5), warp, translation(-0.5, -0.5));
  const change = compose(
    invertHomography(fromCorner(to.preparation.alignment?.warps[after])),
    rescale,
    fromCorner(from.preparation.alignment?.warps[before]),
  );
  const isStill = change.every((value, at) => Math.abs(value - IDENTITY[at]) < 1e-12);
  return isStill ? null : (point) => applyHomography(change, point);
}
