import { Alert, Button, Group, Modal, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, type SyntheticEvent, useState } from 'react';
import { bandLabel, compareBandNames } from '#main/shared/band-names';
import type { PanelShot } from '#main/shared/imagery/calibration';
import { Loaded, Warnings } from '../shell/layout';
import { edit } from '../shell/undo';
import { toolsApi } from './api';
import { type OpenScene, sceneQuery, useScenes } from './scenes';

const asNumber = (text: string = ''): number => Number(text.replace(',', '.'));
const isAlbedo = (text?: string): boolean => asNumber(text) > 0 && asNumber(text) <= 1;

function AlbedoForm({
  shot,
  panel,
  onClose,
}: {
  shot: OpenScene;
  panel: PanelShot;
  onClose(): void;
}): ReactElement {
  const bands = Object.keys(panel.radiances ?? {}).sort(compareBandNames);
  const [typed, setTyped] = useState(
    Object.fromEntries(bands.map((band) => [band, `${panel.albedos?.[band] ?? ''}`])),
  );
  const [state, setState] = useState<'typing' | 'refused' | 'saving'>('typing');
  async function save(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (!bands.every((band) => isAlbedo(typed[band]))) return setState('refused');
    setState('saving');
    const albedos = Object.fromEntries(bands.map((band) => [band, asNumber(typed[band])]));
    if (await edit(() => toolsApi.albedos.$put({ param: { id: `${shot.id}` }, json: { albedos } })))
      onClose();
    else setState('typing');
  }
  const labelOf = (band: string): string => {
    const nm = shot.layer.bands.find(({ name }) => name === band)?.wavelengthNm;
    return nm ? `${bandLabel(band)}, ${nm} nm` : bandLabel(band);
  };
  return (
    <form onSubmit={save}>
      <Text mb="sm">
        {panel.serial
          ? `They are printed on panel ${panel.serial}, or its maker gives them. They are remembered for later flights.`
          : 'They are printed on the panel, or its maker gives them. This panel has no code to know it by, so they hold for this flight.'}
      </Text>
      <SimpleGrid cols={3}>
        {bands.map((band, at) => (
          <TextInput
            key={band}
            label={labelOf(band)}
            inputMode="decimal"
            placeholder="0 to 1"
            data-autofocus={at === 0 || undefined}
            value={typed[band]}
            error={state === 'refused' && !isAlbedo(typed[band]) && 'Expected 0 to 1, as in 0.67.'}
            onChange={({ target }) => setTyped({ ...typed, [band]: target.value })}
          />
        ))}
      </SimpleGrid>
      <Group justify="end" mt="md">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button type="submit" loading={state === 'saving'}>
          Calibrate
        </Button>
      </Group>
    </form>
  );
}

/** Asks for the albedos of the panel in one shot. */
export function PanelAlbedos({ sceneId, onClose }: { sceneId: number; onClose(): void }): ReactElement {
  const query = useQuery(sceneQuery(sceneId));
  return (
    <Modal opened onClose={onClose} title="The panel’s albedos">
      <Loaded query={query}>
        {(shot) =>
          shot.preparation.panel?.radiances ? (
            <AlbedoForm shot={shot} panel={shot.preparation.panel} onClose={onClose} />
          ) : (
            <Warnings warnings={[`The panel in ${shot.name} is ${shot.preparation.panel?.fault}.`]} />
          )
        }
      </Loaded>
    </Modal>
  );
}

/** Shown above the gallery while a panel's albedos are not known. */
export function AlbedosWanted(): ReactElement {
  const wantedId = useScenes().data?.find(({ needsAlbedos }) => needsAlbedos)?.id;
  const [askedId, setAskedId] = useState<number>();
  return (
    <>
      {wantedId !== undefined && (
        <Alert color="yellow" p="xs" m={4} mb={0} flex="none" role="note" c="var(--mantine-color-text)">
          <Text size="xs" mb={6}>
            A calibration panel was found. Its albedos give true reflectance.
          </Text>
          <Button variant="default" size="compact-xs" onClick={() => setAskedId(wantedId)}>
            Enter the albedos…
          </Button>
        </Alert>
      )}
      {askedId !== undefined && <PanelAlbedos sceneId={askedId} onClose={() => setAskedId(undefined)} />}
    </>
  );
}
