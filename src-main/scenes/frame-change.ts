import type { Homography } from '#main/shared/imagery/alignment';
import {
  applyHomography,
  compose,
  IDENTITY,
  invertHomography,
  translation,
} from '#main/shared/imagery/alignment';
import { storedSize, storedToShown } from '#main/shared/imagery/orientation';
import type { RasterInfo } from '#main/shared/raster';
import type { Scene } from '#main/shared/scene';
import type { Point } from '#main/shared/target';
import type { Size } from '#main/shared/window';

/** What decides where a scene's prepared pixels lie. */
export type Frame = Pick<Scene, 'info' | 'preparation'>;

/** A warp counts from the first pixel's centre, and an outline from its corner. */
const fromCorner = (warp: Homography = IDENTITY): Homography =>
  compose(translation(0.5, 0.5), warp, translation(-0.5, -0.5));

/**
 * From the pixels of the file that holds a band to the prepared scene's. `warp` is that band's, `file` its size, and both are as it is
 * stored and not as its EXIF turns it. (0, 0) is a corner.
 */
export function fromStoredPixels(info: RasterInfo, warp: Homography | undefined, file: Size): Homography {
  const { width, height } = storedSize(info);
  const rescale = [width / file.width, 0, 0, 0, height / file.height, 0, 0, 0, 1];
  return compose(invertHomography(fromCorner(warp)), storedToShown(info), rescale);
}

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
  const change = compose(
    fromStoredPixels(to.info, to.preparation.alignment?.warps[after], storedSize(from.info)),
    invertHomography(storedToShown(from.info)),
    fromCorner(from.preparation.alignment?.warps[before]),
  );
  const isStill = change.every((value, at) => Math.abs(value - IDENTITY[at]) < 1e-12);
  return isStill ? null : (point) => applyHomography(change, point);
}
