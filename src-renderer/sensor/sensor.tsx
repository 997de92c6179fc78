import { Box, Button, Group, Menu, Select, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo } from 'react';
import { spectraChart } from '#main/shared/sensor/charts';
import {
  FEWEST_FOR_FILTERS,
  longestWavelength,
  MOST_CHANNELS,
  SELECTION_METHODS,
  type SelectionMethod,
} from '#main/shared/sensor/sensor';
import type { LibrarySummary } from '#main/shared/sensor/spectral-library';
import { Chart } from '../charts/chart';
import { shortName, useCurrentSceneId, useScenes } from '../imagery/scenes';
import { act, json } from '../shell/api';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Empty, Loaded, Warnings, Workspace } from '../shell/layout';
import { saveFile } from '../shell/save-file';
import { useShortcuts } from '../shell/shortcuts';
import { ApertureForm } from './aperture-form';
import { DesignForm } from './design-form';
import { Accuracies, DesignTable, type SavedDesign } from './design-results';
import { choicesOf, DesignNumber } from './fields';
import { AddLibrary, LibraryList } from './library-list';
import { changeDesign, libraryQuery, sensorApi, useLibraries, useSensor } from './state';

function DesignMenu({ design }: { design: SavedDesign | undefined }): ReactElement {
  const aperture = useSensor((state) => state.aperture);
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
        <Menu.Item onClick={() => saveFile(`${name}.pdf`, route.pdf.$post({ param, json: aperture }))}>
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
  const { settings, designId } = useSensor();
  const route = sensorApi.libraries[':id'].designs;
  const param = { id: `${current.id}` };
  const summary = useQuery(libraryQuery(current.id, settings.field));
  const { data: designs = [] } = useQuery({
    queryKey: ['designs', current.id],
    queryFn: () => json(route.$get({ param })),
  });
  const design = designs.find(({ id }) => id === designId) ?? designs.at(0);
  const running = useRunningJob('sensor');
  const bandCount = summary.data?.bandNames?.length ?? Infinity;
  const channels = Math.min(settings.channels, bandCount);
  function start(): void {
    if (running) return;
    useSensor.setState({ designId: null });
    void act(() => route.$post({ param, json: { ...settings, channels } }));
  }
  useShortcuts([{ keys: 'D', label: 'Design', run: start }]);

  const toolbar = (
    <>
      <Group gap={6} wrap="nowrap">
        <DesignNumber
          aria-label="Channels"
          w={116}
          hideControls={false}
          suffix=" channels"
          min={1}
          max={MOST_CHANNELS}
          allowDecimal={false}
          value={channels}
          onChange={(count) => changeDesign({ channels: count })}
        />
        <Select
          aria-label="Method"
          w={200}
          data={choicesOf(SELECTION_METHODS)}
          value={settings.method}
          onChange={(method) => changeDesign({ method: method as SelectionMethod })}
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
      {summary.data && <DesignForm library={summary.data} isSimulated={bandCount >= FEWEST_FOR_FILTERS} />}
      <ApertureForm wavelengthNm={design ? longestWavelength(design) : settings.catalogue.toNm} />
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
                <DesignTable designs={designs} current={design} />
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
