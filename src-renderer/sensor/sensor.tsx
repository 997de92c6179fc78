import { Box, Button, Group, Menu, Select, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo } from 'react';
import { PAPER_APERTURE } from '#main/shared/sensor/aperture-layout';
import { spectraChart } from '#main/shared/sensor/charts';
import {
  DEFAULT_DESIGN,
  DESIGN_METHODS,
  type DesignSettings,
  FEWEST_FOR_FILTERS,
  longestWavelength,
  MOST_CHANNELS,
} from '#main/shared/sensor/sensor';
import type { LibrarySummary } from '#main/shared/sensor/spectral-library';
import { Chart } from '../charts/chart';
import { shortName, useCurrentSceneId, useScenes } from '../imagery/scenes';
import { act, json } from '../shell/api';
import { choicesOf } from '../shell/choices';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Empty, Loaded, Warnings, Workspace } from '../shell/layout';
import { EditedNote } from '../shell/result-form';
import { saveFile } from '../shell/save-file';
import { useShortcuts } from '../shell/shortcuts';
import { ifTypingIsSound, NumberField } from '../shell/typed-field';
import { settled } from '../shell/undo';
import { ApertureForm } from './aperture-form';
import { DesignForm } from './design-form';
import { Accuracies, DesignTable } from './design-results';
import { AddLibrary, LibraryList } from './library-list';
import { libraryQuery, type SavedDesign, sensorApi, useDesignForm, useLibraries, useSensor } from './state';

function DesignMenu({ design }: { design: SavedDesign | undefined }): ReactElement {
  const sceneId = useCurrentSceneId();
  const scene = useScenes().data?.find(({ id }) => id === sceneId);
  const route = sensorApi.designs[':id'];
  const param = { id: `${design?.id}` };
  const name = `${design?.libraryName} sensor`;
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" ml="auto" flex="none" disabled={!design}>
          Use this design
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item
          onClick={() =>
            saveFile(
              `${name}.pdf`,
              settled().then(() => route.pdf.$get({ param })),
            )
          }
        >
          Design sheet as PDF
        </Menu.Item>
        <Menu.Item onClick={() => saveFile(`${name}.csv`, route.csv.$get({ param }))}>
          Channels as CSV
        </Menu.Item>
        {scene && (
          <>
            <Menu.Label>On the cube that is selected in the gallery</Menu.Label>
            <Menu.Item onClick={() => act(() => route.preview.$post({ param, json: { sceneId: scene.id } }))}>
              Preview on {shortName(scene.name)}
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

function Spectra({
  library,
  design,
}: {
  library: LibrarySummary;
  design: SavedDesign | undefined;
}): ReactElement {
  const option = useMemo(() => spectraChart(design?.library ?? library, design?.channels), [library, design]);
  return (
    <Chart
      label="Passbands over each class's mean spectrum"
      option={option}
      height={design ? 'max(260px, 36vh)' : '62vh'}
    />
  );
}

function Designer({ current }: { current: { id: number; name: string } }): ReactElement {
  const choice = useSensor();
  const route = sensorApi.libraries[':id'].designs;
  const param = { id: `${current.id}` };
  const { data: designs = [] } = useQuery({
    queryKey: ['designs', current.id],
    queryFn: () => json(route.$get({ param })),
  });
  const design = designs.find(({ id }) => id === choice.designId) ?? designs.at(0);
  const form = useDesignForm(current.id, design?.settings, DEFAULT_DESIGN);
  const { settings } = form;
  const aperture = design ? (design.aperture ?? PAPER_APERTURE) : choice.aperture;
  const summary = useQuery(libraryQuery(current.id, settings.field));
  const running = useRunningJob('sensor');
  const bandCount = summary.data?.bandNames?.length ?? Infinity;
  const channels = Math.min(settings.channels, bandCount);
  const start = (): void =>
    ifTypingIsSound(() => {
      if (running) return;
      form.change({ channels });
      useSensor.setState({ designId: null });
      void act(() => route.$post({ param, json: { ...settings, channels, aperture } }));
    });
  function choose(designId: number): void {
    useSensor.setState({ designId });
    form.restore();
  }
  useShortcuts([{ keys: 'D', label: 'Design', run: start }]);

  const toolbar = (
    <>
      <Group gap={6} wrap="nowrap">
        <NumberField
          aria-label="Channels"
          w={104}
          rightSection={
            <Text size="xs" c="dimmed">
              channels
            </Text>
          }
          rightSectionWidth={64}
          rightSectionPointerEvents="none"
          min={1}
          max={Math.min(MOST_CHANNELS, bandCount)}
          isWhole
          value={channels}
          onChange={(count) => form.change({ channels: count })}
        />
        <Select
          aria-label="Method"
          w={200}
          data={choicesOf(DESIGN_METHODS)}
          value={settings.method}
          onChange={(method) => form.change({ method: method as DesignSettings['method'] })}
        />
        <Button disabled={!!running} onClick={start}>
          Design
        </Button>
      </Group>
      <DesignMenu design={design} />
    </>
  );
  const panel = (
    <>
      <EditedNote form={form} result="design on the left" />
      {summary.data && (
        <DesignForm form={form} library={summary.data} isSimulated={bandCount >= FEWEST_FOR_FILTERS} />
      )}
      <ApertureForm
        aperture={aperture}
        design={design}
        wavelengthNm={design ? longestWavelength(design) : settings.catalogue.toNm}
      />
    </>
  );
  return (
    <Workspace left={<LibraryList current={current} />} toolbar={toolbar} right={panel}>
      <Loaded query={summary}>
        {(library) => (
          <Box p="sm" style={{ overflowY: 'auto' }}>
            <Stack gap="sm">
              {running && <JobProgress job={running} />}
              <Spectra library={library} design={design} />
              {design?.judgement && (
                <Accuracies judgement={design.judgement} classCount={design.library.classes.length} />
              )}
              {design ? (
                <DesignTable designs={designs} current={design} onChoose={choose} />
              ) : (
                <Text c="dimmed" ta="center">
                  Choose how many channels the sensor may have, and press Design.
                </Text>
              )}
              <Warnings warnings={(design ?? library).warnings} />
            </Stack>
          </Box>
        )}
      </Loaded>
    </Workspace>
  );
}

export default function Sensor(): ReactElement {
  const libraryId = useSensor((state) => state.libraryId);
  return (
    <Loaded query={useLibraries()}>
      {(libraries) => {
        const current = libraries.find(({ id }) => id === libraryId) ?? libraries.at(0);
        if (current) return <Designer key={current.id} current={current} />;
        return (
          <Empty
            title="No spectral library yet"
            next="Add the spectra of the materials to tell apart: a table, an ENVI library, ECOSTRESS files, or the regions marked in your scenes."
          >
            <AddLibrary />
          </Empty>
        );
      }}
    </Loaded>
  );
}
