import { bandLabel } from '#main/shared/band-names';
import type { RasterLayer } from '#main/shared/raster';

/** The bands and indices that an analysis may use, for a picker. */
export function bandChoices({ bands }: RasterLayer): { value: string; label: string }[] {
  return bands
    .filter(({ role, bad }) => !bad && (role === 'measurement' || role === 'derived'))
    .map(({ name }) => ({ value: name, label: bandLabel(name) }));
}
