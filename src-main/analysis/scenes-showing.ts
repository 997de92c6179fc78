import { georeference } from '#main/raster/georeference';
import type { RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';

/** Gives the function that lists the scenes which show a place, by their positions: those that have it nearest their middle first. */
export function scenesShowing(infos: RasterInfo[]): (lonLat: Point) => number[] {
  const places = infos.map(georeference);
  return (lonLat) =>
    infos
      .flatMap(({ width, height, placement }, at) => {
        const [x, y] = places[at]?.fromLonLat(lonLat) ?? [Number.NaN, Number.NaN];
        const offCentre = Math.max(Math.abs(x / width - 0.5), Math.abs(y / height - 0.5));
        return offCentre < 0.5 ? { at, rank: offCentre + Number(placement?.by === 'tags') } : [];
      })
      .sort((a, b) => a.rank - b.rank)
      .map(({ at }) => at);
}
