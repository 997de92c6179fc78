import { Button, Checkbox, Group, MultiSelect, Select, Stack, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { bandLabel } from '#main/shared/band-names';
import {
  DEFAULT_TRAINING,
  GRID_PRESETS,
  type TrainingSettings,
} from '#main/shared/prediction/training-settings';
import { counted } from '#main/shared/wording';
import { useCurrentScene, useScenes } from '../imagery/scenes';
import { act, json } from '../shell/api';
import { JobProgress, useJobs } from '../shell/jobs';
import { Section } from '../shell/layout';
import { createProjectStore } from '../shell/session';
import { ifTypingIsSound, NumberField } from '../shell/typed-field';
import { GridEditor } from './grid-editor';
import { predictionApi, useChoice, useMarkedGroups } from './state';

const useSettings = createProjectStore<TrainingSettings>(DEFAULT_TRAINING);
const useFlights = createProjectStore<{ flights: string[] }>({ flights: [] });
const PRESETS = { Standard: GRID_PRESETS.standard, Quick: GRID_PRESETS.quick, 'Table 4': 'paper' } as const;
const SPLITS = [
  { value: 'held-out', label: 'Held-out flights or sites' },
  { value: 'random', label: 'Random, as in the paper' },
];

/** The labelled scenes of the chosen flights. */
export function useTrainingScenes(): number[] {
  const { data: scenes = [] } = useScenes();
  const { flights } = useFlights();
  return scenes
    .filter(
      ({ targetCount, flight }) => targetCount > 0 && (flights.length === 0 || flights.includes(flight)),
    )
    .map(({ id }) => id);
}

function start(request: { name: string; sceneIds: number[]; settings: TrainingSettings }): Promise<unknown> {
  useChoice.setState({ modelId: null });
  return act(() => predictionApi.train.$post({ json: request }));
}

export function TrainingForm({ runCount }: { runCount: number }): ReactElement {
  const settings = useSettings();
  const set = useSettings.setState;
  const { flights } = useFlights();
  const [name, setName] = useState('');
  const [isEditing, setEditing] = useState(false);
  const { data: scenes = [] } = useScenes();
  const groups = useMarkedGroups();
  const bands = useCurrentScene().data?.layer.bands.filter(({ role }) => role === 'measurement') ?? [];
  const sceneIds = useTrainingScenes();
  const job = useJobs().find(({ kind }) => kind === 'train');
  const unfinished = useQuery({
    queryKey: ['unfinished-training'],
    queryFn: () => json(predictionApi.unfinished.$get()),
  }).data?.request;
  const isRunning = job?.state === 'running';
  const offered = `Run ${runCount + 1}`;
  const preset = Object.entries(PRESETS).find(
    ([, grids]) => JSON.stringify(grids) === JSON.stringify(settings.grids),
  )?.[0];
  return (
    <Section title="Train a model">
      <Stack gap={6}>
        <TextInput
          label="Name"
          placeholder={offered}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <MultiSelect
          label="Flights"
          placeholder={flights.length ? '' : 'All'}
          data={[...new Set(scenes.map(({ flight }) => flight))]}
          value={flights}
          onChange={(chosen) => useFlights.setState({ flights: chosen })}
        />
        <MultiSelect
          label="Target groups"
          placeholder={settings.groups ? '' : 'All'}
          data={groups}
          value={settings.groups ?? []}
          onChange={(chosen) => set({ groups: chosen.length ? chosen : null })}
        />
        <Group grow gap="xs">
          <Select
            label="Context band"
            data={[...new Set(['vis', ...bands.map((band) => band.name)])].map((value) => ({
              value,
              label: bandLabel(value),
            }))}
            value={settings.contextBand}
            onChange={(contextBand) => contextBand && set({ contextBand })}
          />
          <NumberField
            label="Seed"
            min={0}
            max={2 ** 32 - 1}
            isWhole
            value={settings.seed}
            onChange={(seed) => set({ seed })}
          />
        </Group>
        <Select
          label="Split"
          data={SPLITS}
          value={settings.split}
          onChange={(split) => split && set({ split: split as TrainingSettings['split'] })}
        />
        <Group gap="xs" align="end" wrap="nowrap">
          <Select
            label="Grids"
            flex={1}
            placeholder="Your own"
            data={Object.keys(PRESETS)}
            value={preset ?? null}
            onChange={(chosen) => chosen && set({ grids: PRESETS[chosen as keyof typeof PRESETS] })}
          />
          <Button variant="default" disabled={settings.grids === 'paper'} onClick={() => setEditing(true)}>
            Edit
          </Button>
        </Group>
        <Checkbox
          label="Rank vegetation indices too"
          checked={settings.indices}
          onChange={(event) => set({ indices: event.target.checked })}
        />
        {!isRunning && (
          <Button
            onClick={() => ifTypingIsSound(() => start({ name: name.trim() || offered, sceneIds, settings }))}
          >
            Train on {counted(sceneIds.length, 'scene')}
          </Button>
        )}
        {!isRunning && unfinished && (
          <Button variant="default" onClick={() => start(unfinished)}>
            Resume {unfinished.name}
          </Button>
        )}
        {job && job.state !== 'done' && <JobProgress job={job} />}
      </Stack>
      {isEditing && settings.grids !== 'paper' && (
        <GridEditor
          grids={settings.grids}
          onChange={(grids) => set({ grids })}
          onClose={() => setEditing(false)}
        />
      )}
    </Section>
  );
}
