import { cropPlane, reducePlane } from '#main/formats/planes';
import type { Plane, RasterSource } from '#main/shared/raster';
import { areaOf, sizeAtLevel, wholeWindow } from '#main/shared/window';

const MOST_SAMPLES = 2 ** 22;

/** For work that reads many small windows: a small scene's bands are each decoded once, and then held. */
export function holdBands(source: RasterSource): RasterSource {
  const { info } = source;
  if (areaOf(info) * info.bands.length > MOST_SAMPLES) return source;
  const held = new Map<number, Plane>();
  return {
    info,
    async read(window, level, bands) {
      const wanted = bands.filter((band) => !held.has(band));
      const read = wanted.length ? await source.read(wholeWindow(info), 0, wanted) : [];
      for (const [at, plane] of read.entries()) held.set(wanted[at], plane);
      const whole = wholeWindow(sizeAtLevel(info, level));
      return bands.map((band) => cropPlane(reducePlane(held.get(band) as Plane, info, level), whole, window));
    },
  };
}
