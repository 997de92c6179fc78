import { cropPlane } from '#main/formats/planes';
import { pixelKernels } from '#main/kernels/pixels';
import { visibilityKernels } from '#main/kernels/visibility';
import { readBands } from '#main/raster/blocks';
import { bandsWhere, createBand, type ValueRange } from '#main/shared/band';
import type { Plane, RasterSource } from '#main/shared/raster';
import { BEST_BAND, BEST_TVI } from '#main/shared/visibility/visibility';
import { areaOf, growWindow, intersect, sizeAtLevel, type Window, wholeWindow } from '#main/shared/window';
import { type BandRanges, hasContrast } from './ranked-bands';

/**
 * At each pixel, the TVI of a square of `side` px against its ring. The source has a band for each ranked
 * band with any contrast, then BEST_BAND (the position of the best of them) and BEST_TVI (its value).
 */
export function tviMap(source: RasterSource, ranges: BandRanges, side: number): RasterSource {
  const ranked = bandsWhere(
    source.info.bands,
    ({ name }) => Object.hasOwn(ranges, name) && hasContrast(ranges[name]),
  );
  const names = ranked.map((band) => source.info.bands[band].name);

  async function* mapBands(window: Window, level: number, bands: number[]): AsyncGenerator<[number, Plane]> {
    const radius = Math.floor(side / 2 ** level / 2);
    const around = intersect(
      growWindow(window, 3 * radius + 1),
      wholeWindow(sizeAtLevel(source.info, level)),
    );
    const map = new Float32Array(areaOf(around));
    for await (const { band, plane } of readBands(
      source,
      around,
      level,
      bands.map((at) => ranked[at]),
    )) {
      const [low, high] = ranges[source.info.bands[band].name] as ValueRange;
      visibilityKernels.tviMap(plane, around.width, around.height, low, high, radius, map);
      yield [ranked.indexOf(band), cropPlane(map, around, window)];
    }
  }

  return {
    info: {
      ...source.info,
      bands: [...names, BEST_BAND, BEST_TVI].map((name) => createBand(name, { role: 'derived' })),
    },
    async read(window, level, bands) {
      const wantsBest = bands.some((band) => band >= ranked.length);
      const best = [0, 1].map(() => new Float32Array(wantsBest ? areaOf(window) : 0).fill(Number.NaN));
      const maps = new Map<number, Plane>();
      for await (const [band, map] of mapBands(window, level, wantsBest ? [...ranked.keys()] : bands)) {
        if (wantsBest) pixelKernels.keepLargest(map, band, best[0], best[1]);
        if (bands.includes(band)) maps.set(band, map);
      }
      return bands.map((band) => maps.get(band) ?? best[band - ranked.length]);
    },
  };
}
