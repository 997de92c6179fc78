import { byStrength, peakSearchOf } from '#main/analysis/detection/candidates';
import { fitDetector, isCubeSearch } from '#main/analysis/detection/fit-detector';
import { fitGround } from '#main/analysis/detection/fit-ground';
import { mergeTallies } from '#main/analysis/detection/peak-tally';
import { scoreMap } from '#main/analysis/detection/score-map';
import { findCandidates, searchParts } from '#main/analysis/detection/search-blocks';
import { HeldRows } from '#main/raster/held-rows';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { areaOf } from '#main/shared/window';

/** Searches an open source as the tasks do, in at least `parts` parts. */
export async function searchSource(source, settings = {}, { top = 40, parts = 1 } = {}) {
  const { method } = { ...DEFAULT_DETECTOR, ...settings };
  const detector = await fitDetector(source, { ...DEFAULT_DETECTOR, ...settings });
  const found = [];
  for (const blocks of searchParts(source.info, peakSearchOf(detector), parts)) {
    const rows = new HeldRows(source, detector.level);
    found.push(await findCandidates(rows, scoreMap(rows, detector), peakSearchOf(detector), blocks, { top }));
  }
  const peaks = mergeTallies(found.flatMap((part) => part.peaks));
  return {
    detector,
    scores: scoreMap(source, detector),
    candidates: found
      .flatMap((part) => part.candidates)
      .sort(byStrength)
      .slice(0, top),
    sample: {
      scoredAs: isCubeSearch(detector) ? 'cube' : method,
      peaks,
      megapixels: areaOf(source.info) / 1e6,
      hectares: null,
    },
  };
}

export const groundOf = (searches) => fitGround(searches.map(({ sample }) => sample));

/** The candidates of some searches that do not look like their plain ground. */
export function standingOut(searches) {
  const { plainLevel } = groundOf(searches);
  return searches.flatMap(({ candidates }) => candidates).filter(({ score }) => score > plainLevel);
}

/** A window of a source, whose corner is on the grid of every overview that is read. */
export function croppedSource(source, { x, y, width, height }) {
  return {
    info: { ...source.info, width, height },
    read: (window, level, bands) =>
      source.read({ ...window, x: window.x + (x >> level), y: window.y + (y >> level) }, level, bands),
  };
}
