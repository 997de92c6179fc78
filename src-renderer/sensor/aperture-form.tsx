import { SimpleGrid, Table } from '@mantine/core';
import type { ReactElement } from 'react';
import { type Aperture, describeLayout, layOutAperture } from '#main/shared/sensor/aperture-layout';
import { Section } from '../shell/layout';
import { NumberField } from '../shell/typed-field';
import { edit } from '../shell/undo';
import { type SavedDesign, sensorApi, useSensor } from './state';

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

interface ApertureFormProps {
  aperture: Aperture;
  /** The camera is saved with it, where there is one. */
  design: SavedDesign | undefined;
  wavelengthNm: number;
}

export function ApertureForm({ aperture, design, wavelengthNm }: ApertureFormProps): ReactElement {
  async function change(changes: Partial<Aperture>): Promise<void> {
    if (!design) return useSensor.setState({ aperture: { ...aperture, ...changes } });
    await edit(() =>
      sensorApi.designs[':id'].aperture.$patch({ param: { id: `${design.id}` }, json: changes }),
    );
  }
  return (
    <Section
      title="Multi-aperture camera"
      hint="A grid of lenses over one image sensor: more channels leave each fewer pixels. The MTF is the limit set by diffraction alone."
    >
      <SimpleGrid cols={3} spacing={6} mb="xs">
        {(Object.keys(LABELS) as (keyof Aperture)[]).map((name) => (
          <NumberField
            key={name}
            label={LABELS[name]}
            isSaved
            {...(/[MU]m$/.test(name)
              ? { [name === 'baffleMm' ? 'min' : 'above']: 0, max: 1e7 }
              : { min: 1, max: 100_000, isWhole: true })}
            value={aperture[name]}
            onChange={(value) => change({ [name]: value })}
          />
        ))}
      </SimpleGrid>
      <Table data={{ body: describeLayout(layOutAperture(aperture, wavelengthNm), wavelengthNm) }} />
    </Section>
  );
}
