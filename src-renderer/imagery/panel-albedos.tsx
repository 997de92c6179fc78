import { Alert, Button, Group, Modal, SimpleGrid, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { bandLabel, compareBandNames } from '#main/shared/band-names';
import type { PanelShot } from '#main/shared/imagery/calibration';
import { Loaded, Warnings } from '../shell/layout';
import { ifTypingIsSound, NumberField } from '../shell/typed-field';
import { edit } from '../shell/undo';
import { toolsApi } from './api';
import { type OpenScene, sceneQuery, useScenes } from './scenes';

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
  const [typed, setTyped] = useState<Record<string, number | null>>(panel.albedos ?? {});
  const [state, setState] = useState<'typing' | 'incomplete' | 'saving'>('typing');
  async function calibrate(): Promise<void> {
    const albedos: Record<string, number> = {};
    for (const band of bands) {
      const albedo = typed[band];
      if (!albedo) return setState('incomplete');
      albedos[band] = albedo;
    }
    setState('saving');
    if (await edit(() => toolsApi.albedos.$put({ param: { id: `${shot.id}` }, json: { albedos } })))
      onClose();
    else setState('typing');
  }
  const save = (): unknown => ifTypingIsSound(calibrate);
  const labelOf = (band: string): string => {
    const nm = shot.layer.bands.find(({ name }) => name === band)?.wavelengthNm;
    return nm ? `${bandLabel(band)}, ${nm} nm` : bandLabel(band);
  };
  return (
    <>
      <Text mb="sm">
        {panel.serial
          ? `They are printed on panel ${panel.serial}, or its maker gives them. They are remembered for later flights.`
          : 'They are printed on the panel, or its maker gives them. This panel has no code to know it by, so they hold for this flight.'}
      </Text>
      <SimpleGrid cols={3}>
        {bands.map((band, at) => (
          <NumberField
            key={band}
            label={labelOf(band)}
            mayBeEmpty
            above={0}
            max={1}
            placeholder="0 to 1"
            data-autofocus={at === 0 || undefined}
            value={typed[band] ?? null}
            onChange={(albedo) => setTyped({ ...typed, [band]: albedo })}
            onKeyDown={({ key }) => key === 'Enter' && save()}
          />
        ))}
      </SimpleGrid>
      {state === 'incomplete' && (
        <Warnings
          warnings={bands
            .filter((band) => !typed[band])
            .map((band) => `${labelOf(band)}: the albedo is missing.`)}
        />
      )}
      <Group justify="end" mt="md">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button onClick={save} loading={state === 'saving'}>
          Calibrate
        </Button>
      </Group>
    </>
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
