import { Button, Checkbox, Group, Modal, NativeSelect, Table, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { BAND_UNITS, type BandUnit } from '#main/shared/band';
import { BAND_ORDERS, type BandDetails, presetBands, SENSORS } from '#main/shared/imagery/sensor-presets';
import { aboutValues } from '../imagery/calibration';
import { NoDataField } from '../imagery/no-data';
import { type OpenScene, scenesApi } from '../imagery/scenes';
import { NameInput } from '../shell/name-input';
import { NumberField } from '../shell/typed-field';
import { edit } from '../shell/undo';

const LENGTHS = [
  ['wavelengthNm', 'Wavelength'],
  ['widthNm', 'Width'],
] as const;

const ownBands = ({ layer }: OpenScene): BandDetails[] =>
  layer.bands.filter(({ role }) => role === 'measurement' || role === 'context');

export function hasUnnamedBands(scene: OpenScene): boolean {
  return ownBands(scene).some(({ name, wavelengthNm }) => /^b\d+$/.test(name) && wavelengthNm === null);
}

export function BandTable({ scene, onClose }: { scene: OpenScene; onClose(): void }): ReactElement {
  const bands = ownBands(scene);
  const sensors = Object.keys(SENSORS).filter((name) => SENSORS[name].length === bands.length);
  const [sensor, setSensor] = useState(sensors[0]);
  const [order, setOrder] = useState(Object.keys(BAND_ORDERS)[0]);
  const save = (table: BandDetails[]): Promise<unknown> =>
    edit(() =>
      scenesApi[':id'].bands.$put({ param: { id: String(scene.id) }, json: { from: bands, to: table } }),
    );
  const isCalibrated = ({ name }: BandDetails): boolean =>
    Boolean(
      scene.preparation.calibration?.responses[scene.layer.bands.findIndex((band) => band.name === name)],
    );
  const change = (at: number, changes: Partial<BandDetails>): Promise<unknown> =>
    save(bands.with(at, { ...bands[at], ...changes }));
  return (
    <Modal opened onClose={onClose} title={`Bands of ${scene.name}`} size={720}>
      {hasUnnamedBands(scene) && (
        <Text mb="xs">
          The file does not say which band is which. Name them, so that indices and models can find them.
        </Text>
      )}
      {sensors.length > 0 && (
        <Group gap="xs" align="end" mb="sm">
          <NativeSelect
            label="Sensor"
            data={sensors}
            value={sensor}
            onChange={({ target }) => setSensor(target.value)}
          />
          <NativeSelect
            label="Band order"
            data={Object.keys(BAND_ORDERS)}
            value={order}
            onChange={({ target }) => setOrder(target.value)}
          />
          <Button onClick={() => save(presetBands(sensor, order))}>Apply</Button>
        </Group>
      )}
      <Table verticalSpacing={3} withRowBorders={false}>
        <Table.Thead>
          <Table.Tr>
            {['Name', 'Wavelength, nm', 'Width, nm', 'Unit', 'Bad'].map((title) => (
              <Table.Th key={title}>{title}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {[...bands.entries()].map(([at, band]) => (
            <Table.Tr key={at}>
              <Table.Td>
                <NameInput
                  aria-label={`Name of band ${at + 1}`}
                  value={band.name}
                  onCommit={(name) => change(at, { name })}
                />
              </Table.Td>
              {LENGTHS.map(([key, label]) => (
                <Table.Td key={key}>
                  <NumberField
                    isSaved
                    mayBeEmpty
                    above={0}
                    aria-label={`${label} of band ${at + 1}`}
                    value={band[key]}
                    onChange={(nm) => change(at, { [key]: nm })}
                  />
                </Table.Td>
              ))}
              <Table.Td>
                <NativeSelect
                  w={120}
                  aria-label={`Unit of band ${at + 1}`}
                  data={[...BAND_UNITS]}
                  disabled={isCalibrated(band)}
                  value={band.unit}
                  onChange={({ target }) => change(at, { unit: target.value as BandUnit })}
                />
              </Table.Td>
              <Table.Td>
                <Checkbox
                  aria-label={`Band ${at + 1} is bad`}
                  checked={band.bad}
                  onChange={() => change(at, { bad: !band.bad })}
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed" mt={4}>
        {aboutValues(scene)}
      </Text>
      <NoDataField scene={scene} />
    </Modal>
  );
}
