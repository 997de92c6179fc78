import { Button, Group, NativeSelect, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import {
  LIGHT_LABELS,
  LIGHTS,
  type Light,
  type Quantity,
  quantityOf,
} from '#main/shared/imagery/calibration';
import { act } from '../shell/api';
import { Section, Warnings } from '../shell/layout';
import { toolsApi } from './api';
import { PanelAlbedos } from './panel-albedos';
import { type OpenScene, useScenes } from './scenes';

const HINT =
  'A raw capture is corrected for its camera’s exposure, gain and vignetting, and then for the light. The choice of light holds for its whole flight. Your files are never changed.';

const MEANINGS: Record<Quantity, string> = {
  reflectance: 'Values are reflectance',
  radiance: 'Values are radiance',
  relative: 'Values are relative',
  uncalibrated: 'Values are as the files store them, with no known calibration',
};
const CHOICES: Record<Light, string> = {
  panel: 'Panel',
  sensor: 'Light sensor',
  both: 'Panel and light sensor',
  none: 'None: radiance',
};

/** One sentence on what a scene's values are. */
export function aboutValues({ layer, preparation: { calibration } }: OpenScene): string {
  if (calibration?.responses.every((response) => response?.kind === 'thermal'))
    return 'Values are degrees Celsius, by the camera’s constants.';
  return `${MEANINGS[quantityOf(layer.bands)]}${calibration ? `, by the ${LIGHT_LABELS[calibration.light]}` : ''}.`;
}

export function Calibration({ scene }: { scene: OpenScene }): ReactElement {
  const { calibration, panel } = scene.preparation;
  const [isEditing, setEditing] = useState(false);
  const shots =
    useScenes().data?.filter(({ flightId, isPanel }) => isPanel && flightId === scene.flightId) ?? [];
  const shotId = panel ? scene.id : shots[0]?.id;
  const choose = (light: Light | null): Promise<unknown> =>
    act(() => toolsApi.light.$put({ param: { id: `${scene.id}` }, json: { light } }));
  const isOptical = calibration?.responses.some((response) => response?.kind === 'optical');
  const mayBeRaw = !calibration && scene.layer.camera && scene.layer.bands[0].sampleType === 'uint16';
  return (
    <Section title="Calibration" hint={HINT}>
      <Text size="xs" mb={6}>
        {aboutValues(scene)}
        {panel &&
          ` This is a shot of ${panel.serial ? `panel ${panel.serial}` : 'a panel'}, and is not searched.`}
      </Text>
      <Warnings warnings={panel?.fault ? [`The panel is ${panel.fault}, so this shot is not used.`] : []} />
      {isOptical && (
        <Group gap={6} wrap="nowrap" mt={6}>
          <NativeSelect
            aria-label="Light"
            flex={1}
            data={[
              { value: '', label: 'Best light on the card' },
              ...LIGHTS.map((value) => ({ value, label: CHOICES[value] })),
            ]}
            value={calibration?.chosenLight ?? ''}
            onChange={({ target }) => choose((target.value || null) as Light | null)}
          />
          {shotId !== undefined && !panel?.fault && (
            <Button variant="default" onClick={() => setEditing(true)}>
              Albedos…
            </Button>
          )}
        </Group>
      )}
      {mayBeRaw && (
        <Button variant="default" onClick={() => choose(null)}>
          Calibrate the flight
        </Button>
      )}
      {isEditing && <PanelAlbedos sceneId={shotId} onClose={() => setEditing(false)} />}
    </Section>
  );
}
