import { type FitSearch, fitSearch } from '#main/analysis/grading/search-check';
import { AsyncCache } from '#main/formats/cache';
import { fingerprint } from '#main/formats/fingerprint';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';

const fitted = new AsyncCache<Awaited<ReturnType<FitSearch>>>('search of a grade');

/** Fitting the detector takes as long as dozens of grades, so a thread keeps it for the scene's next task. */
export function keptSearch(description: SourceDescription): FitSearch {
  return (source) => fitted.fetch(fingerprint(description), MB, () => fitSearch(source));
}
