import { cropPlane } from '#main/formats/planes';
import { isLarge } from '#main/formats/raster-limits';
import { keepCovered } from '#main/formats/samples';
import { type StoredLevel, sourceOfLevels } from '#main/formats/stored-levels';
import { radiometryKernels } from '#main/kernels/radiometry';
import type { NoData, Reach } from '#main/shared/preparation';
import type { Plane, RasterSource } from '#main/shared/raster';
import { areaOf, growWindow, intersect, sizeAtLevel, type Window, wholeWindow } from '#main/shared/window';

/** The mean of equal floats may differ from them by this share. */
const ROUNDING = 1e-6;

export function fillOf({ fill }: Pick<NoData, 'fill'>, band: number): number | null {
  return typeof fill === 'number' ? fill : fill[band];
}

/** 0 where each of the planes, which are those of `bands`, holds the fill, and 1 elsewhere. */
export function markData(
  planes: Plane[],
  bands: number[],
  noData: Pick<NoData, 'fill' | 'tolerance'>,
  coverage: Plane = new Float32Array(planes[0].length),
): Plane {
  for (const [at, band] of bands.entries()) {
    const fill = fillOf(noData, band);
    if (fill === null) return coverage.fill(1);
    const rounding = Number.isInteger(fill) && Math.abs(fill) < 1 / ROUNDING ? 0 : ROUNDING * Math.abs(fill);
    radiometryKernels.markData(planes[at], fill, noData.tolerance + rounding, coverage);
  }
  return coverage;
}

/** 0 within reach, and 1 beyond it. */
function beyond({ cell, runs }: Reach, window: Window, level: number): Plane {
  const coverage = new Float32Array(areaOf(window)).fill(1);
  const side = cell / 2 ** level;
  for (const [row, start, end] of runs) {
    const x = Math.floor(start * side);
    const y = Math.floor(row * side);
    const run = { x, y, width: Math.ceil(end * side) - x, height: Math.ceil((row + 1) * side) - y };
    const part = intersect(run, window);
    for (let down = 0; part.width > 0 && down < part.height; down++) {
      const first = (part.y + down - window.y) * window.width + part.x - window.x;
      coverage.fill(0, first, first + part.width);
    }
  }
  return coverage;
}

/** A coarse pixel beside the fill is a mean of data and fill, and goes with it. */
function withoutRim(coverage: Plane, width: number): Plane {
  const kept = coverage.slice();
  for (let at = coverage.indexOf(0); at >= 0; at = coverage.indexOf(0, at + 1)) {
    const left = at % width === 0 ? at : at - 1;
    const right = at % width === width - 1 ? at : at + 1;
    for (let row = -width; row <= width; row += width)
      for (let near = Math.max(0, left + row); near <= right + row && near < kept.length; near++)
        kept[near] = 0;
  }
  return kept;
}

/** The source with an undeclared fill as no-data. A draft is for display, and may not read every pixel. */
export function maskedSource(source: RasterSource, noData: NoData, isDraft: boolean = false): RasterSource {
  const { info } = source;
  const masked = atEachLevel(source, noData);
  if (info.hasOverviews || (isDraft && isLarge(info))) return masked;
  // Its coarse levels are worked out from the pixels anyway, and so can be the means of the valid ones alone.
  const pixels: StoredLevel = {
    level: 0,
    chunk: info.chunk ?? info,
    read: (window, bands) => masked.read(window, 0, bands),
  };
  return { info, read: sourceOfLevels(info, [pixels], {}).read };
}

function atEachLevel(source: RasterSource, noData: NoData): RasterSource {
  const { witnesses, reach, alone = [] } = noData;
  return {
    info: source.info,
    async read(window, level, bands) {
      const wide = intersect(growWindow(window, level && 1), wholeWindow(sizeAtLevel(source.info, level)));
      const start = reach ? beyond(reach, wide, level) : undefined;
      const isAlone = (band: number): boolean => alone.includes(band);
      if (start && !start.includes(0) && !bands.some(isAlone)) return source.read(window, level, bands);
      const needed = [...bands, ...(witnesses ?? []).filter((band) => !bands.includes(band))];
      const planes = await source.read(wide, level, needed);
      const coverageBy = (judges: number[], from?: Plane): Plane => {
        const judged = judges.map((band) => planes[needed.indexOf(band)]);
        const coverage = markData(judged, judges, noData, from?.slice());
        return level ? withoutRim(coverage, wide.width) : coverage;
      };
      const shared = witnesses && coverageBy(witnesses, start);
      const coverages = bands.map((band) =>
        isAlone(band) ? coverageBy([band]) : (shared ?? coverageBy([band], start)),
      );
      return coverages.map((coverage, at) => {
        keepCovered(coverage, planes[at]);
        return level ? cropPlane(planes[at], wide, window) : planes[at];
      });
    },
  };
}
