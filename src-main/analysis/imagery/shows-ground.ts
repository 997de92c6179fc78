import { readOverview } from '#main/raster/histogram';
import { Moments } from '#main/raster/moments';
import { smooth } from '#main/raster/smoothing';
import type { Plane, RasterSource } from '#main/shared/raster';

const OVERVIEW_SIDE = 256;
/** Detail between these two blurs is of things, and finer detail may be noise, px. */
const BLURS = [1, 4];
/** The spread of that detail, as a share of the band's mean level. Vignetting alone gives less. */
const LEAST_CONTRAST = 0.015;
/** And as a share of the finer detail's spread. Noise gives 0.3. */
const LEAST_COARSENESS = 0.45;

const spreadBetween = (sharp: Plane, blurred: Plane): number =>
  new Moments().add(sharp.map((value, at) => value - blurred[at])).deviation;

/** Whether a band shows things on the ground, and not only noise on an even surface. */
export async function showsGround(source: RasterSource, band: number): Promise<boolean> {
  const {
    planes: [plane],
    ...size
  } = await readOverview(source, [band], OVERVIEW_SIDE);
  const [softened, blurred] = BLURS.map((sigma) => smooth(plane, size, sigma));
  const detail = spreadBetween(softened, blurred);
  return (
    detail > LEAST_CONTRAST * new Moments().add(plane).mean &&
    detail > LEAST_COARSENESS * spreadBetween(plane, softened)
  );
}
