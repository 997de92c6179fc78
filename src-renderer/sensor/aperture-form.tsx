import { SimpleGrid, Table } from '@mantine/core';
import type { ReactElement } from 'react';
import { type Aperture, describeLayout, layOutAperture } from '#main/shared/sensor/aperture-layout';
import { Section } from '../shell/layout';
import { DesignNumber } from './fields';
import { useSensor } from './state';

const LABELS: Record<keyof Aperture, string> = {
  sensorWidth: 'Width, px',
  sensorHeight: 'Height, px',
  pixelPitchUm: 'Pitch, µm',
  columns: 'Columns',
  rows: 'Rows',
  baffleMm: 'Baffle, mm',
  pupilMm: 'Pupil, mm',
  distanceMm: 'Distance, mm',
  fieldMm: 'Field, mm',
};

export function ApertureForm({ wavelengthNm }: { wavelengthNm: number }): ReactElement {
  const aperture = useSensor((state) => state.aperture);
  return (
    <Section
      title="Multi-aperture camera"
      hint="A grid of lenses over one image sensor: more channels leave each fewer pixels. The MTF is the limit set by diffraction alone."
    >
      <SimpleGrid cols={3} spacing={6} mb="xs">
        {(Object.keys(LABELS) as (keyof Aperture)[]).map((name) => (
          <DesignNumber
            key={name}
            label={LABELS[name]}
            allowDecimal={/[MU]m$/.test(name)}
            value={aperture[name]}
            onChange={(value) =>
              (value > 0 || name === 'baffleMm') &&
              useSensor.setState({ aperture: { ...aperture, [name]: value } })
            }
          />
        ))}
      </SimpleGrid>
      <Table data={{ body: describeLayout(layOutAperture(aperture, wavelengthNm), wavelengthNm) }} />
    </Section>
  );
}
