import { Button, Checkbox, Group, MultiSelect, Select, Stack, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { InferRequestType } from 'hono/client';
import { type ReactElement, useState } from 'react';
import { labelAmong } from '#main/shared/band-names';
import { isEqual } from '#main/shared/merge';
import { GRID_PRESETS, type TrainingSettings } from '#main/shared/prediction/training-settings';
import { counted } from '#main/shared/wording';
import { useFlights } from '../flights/state';
import { useCurrentScene } from '../imagery/scenes';
import { act, json } from '../shell/api';
import { JobProgress, useJobs } from '../shell/jobs';
import { Section } from '../shell/layout';
import { EditedNote } from '../shell/result-form';
import { ifTypingIsSound, NumberField } from '../shell/typed-field';
import { GridEditor } from './grid-editor';
import {
  predictionApi,
  useChoice,
  useMarkedGroups,
  useTrainingFlights,
  useTrainingForm,
  useTrainingScenes,
} from './state';

const PRESETS = { Standard: GRID_PRESETS.standard, Quick: GRID_PRESETS.quick, 'Table 4': 'paper' } as const;
const SPLITS = [
  { value: 'held-out', label: 'Held-out flights or sites' },
  { value: 'random', label: 'Random, as in the paper' },
];

function start(request: InferRequestType<typeof predictionApi.train.$post>['json']): Promise<unknown> {
  useChoice.setState({ modelId: null });
  return act(() => predictionApi.train.$post({ json: request }));
}

export function TrainingForm({ runCount }: { runCount: number }): ReactElement {
  const form = useTrainingForm();
  const { flightIds: _, ...settings } = form.settings;
  const set = form.change;
  const flightIds = useTrainingFlights();
  const [name, setName] = useState('');
  const [isEditing, setEditing] = useState(false);
  const flights = useFlights() ?? [];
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
  const preset = Object.entries(PRESETS).find(([, grids]) => isEqual(grids, settings.grids))?.[0];
  function train(): void {
    // The form then stays as it is, though the newest model is shown meanwhile.
    set({ flightIds });
    void start({ name: name.trim() || offered, sceneIds, flightIds, settings });
    setName('');
  }
  return (
    <>
      {!isRunning && <EditedNote form={form} result="model" />}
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
            placeholder={flightIds.length ? '' : 'All'}
            data={flights.map(({ id, name: label }) => ({ value: `${id}`, label }))}
            value={flightIds.map(String)}
            onChange={(ids) => set({ flightIds: ids.map(Number) })}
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
              data={[...new Set(['vis', settings.contextBand, ...bands.map((band) => band.name)])].map(
                (value) => ({
                  value,
                  label: labelAmong(bands, value),
                }),
              )}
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
            <Button onClick={() => ifTypingIsSound(train)}>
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
    </>
  );
}
