import { MultiSelect, type MultiSelectProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { labelOfBand } from '#main/shared/band-names';
import type { RasterLayer } from '#main/shared/raster';

/** The bands and indices that an analysis may use, for a picker. */
export function bandChoices({ bands }: RasterLayer): { value: string; label: string }[] {
  return bands
    .filter(({ role, bad }) => !bad && (role === 'measurement' || role === 'derived'))
    .map((band) => ({ value: band.name, label: labelOfBand(band) }));
}

interface BandSelectProps extends Omit<MultiSelectProps, 'value' | 'onChange'> {
  layer: RasterLayer;
  /** Null is all of them. */
  value: string[] | null;
  onChange(bands: string[] | null): unknown;
}

/** Chooses some of a layer's bands and indices. */
export function BandSelect({ layer, value, onChange, ...props }: BandSelectProps): ReactElement {
  return (
    <MultiSelect
      placeholder={value?.length ? undefined : 'All bands'}
      data={bandChoices(layer)}
      searchable
      limit={60}
      value={value ?? []}
      onChange={(names) => onChange(names.length ? names : null)}
      {...props}
    />
  );
}
