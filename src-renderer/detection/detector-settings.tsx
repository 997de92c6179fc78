import { ActionIcon, Button, Checkbox, Group, Popover, Select, Stack, Text } from '@mantine/core';
import { IconSettings } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { labelAmong } from '#main/shared/band-names';
import {
  DETECTORS,
  type DetectorMethod,
  LARGEST_WINDOW,
  MATCH_METHODS,
} from '#main/shared/detection/detection';
import { readOddNumber } from '#main/shared/typed-number';
import { type OpenScene, sceneQuery, useScenes } from '../imagery/scenes';
import { BandSelect } from '../map/band-select';
import { useModels } from '../prediction/state';
import { choicesOf } from '../shell/choices';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { EditedNote } from '../shell/result-form';
import { useShortcuts } from '../shell/shortcuts';
import { ifTypingIsSound, NumberField, TypedField } from '../shell/typed-field';
import { type DetectorForm, isComplete, searchScenes } from './detector-form';
import { SoughtSelect } from './sought-select';

const INSIDE_POPOVER = { withinPortal: false };
const METHODS = choicesOf(DETECTORS);
const HINT =
  'The default detector needs no settings. Spectral angle, matched filter and ACE find more like a target or a library spectrum. Learned ranks the default’s candidates by your verdicts.';

function Options({ scene: { layer }, form }: { scene: OpenScene; form: DetectorForm }): ReactElement {
  const { bands, size, windows, method, advice } = form.settings;
  const { model, group } = useModels();
  const unit = layer.gsd === null ? 'px' : 'm';

  return (
    <Stack gap="xs">
      <Checkbox
        label="Three recommended bands"
        description={
          model
            ? `Chosen by ${model.name}; target group: ${advice?.group ?? group}`
            : 'Train a model on the Training screen first'
        }
        disabled={!model && !advice}
        checked={Boolean(advice)}
        onChange={({ target }) =>
          form.change({
            bands: null,
            advice: model && target.checked ? { modelId: model.id, group } : undefined,
          })
        }
      />
      <BandSelect
        disabled={Boolean(advice)}
        label="Bands and indices"
        layer={layer}
        comboboxProps={INSIDE_POPOVER}
        value={bands}
        onChange={(names) => form.change({ bands: names })}
      />
      <NumberField
        label={`Size sought, ${unit}`}
        description="A rough length will do"
        placeholder={unit === 'm' ? '2.5' : 'Automatic'}
        isSaved
        mayBeEmpty
        above={0}
        value={size?.unit === unit ? size.value : null}
        onChange={(value) => form.change({ size: value === null ? null : { value, unit } })}
      />
      {method === 'local-rx' && (
        <Group grow gap={6} align="start">
          {['Inner window, px', 'Outer window, px'].map((label, at) => (
            <TypedField
              key={label}
              label={label}
              isSaved
              value={windows[at]}
              show={String}
              read={(text) => readOddNumber(text, LARGEST_WINDOW)}
              onChange={(side) => form.change({ windows: windows.with(at, side) as [number, number] })}
            />
          ))}
        </Group>
      )}
    </Stack>
  );
}

interface DetectorSectionProps {
  /** The scene on the map, whose bands and targets are offered, and all those of its flight. */
  sceneId: number;
  sceneIds: number[];
  form: DetectorForm;
  isSearched: boolean;
}

export function DetectorSection({ sceneId, sceneIds, form, isSearched }: DetectorSectionProps): ReactElement {
  const { settings } = form;
  const { data: scene } = useQuery({ ...sceneQuery(sceneId), placeholderData: keepPreviousData });
  const everyId = useScenes().data?.map(({ id }) => id) ?? [];
  const running = useRunningJob('detect');
  const canRun = isComplete(settings) && !running;
  const run = (ids: number[]) => (): void =>
    void (canRun && ifTypingIsSound(() => searchScenes(ids, settings)));
  useShortcuts([{ keys: 'D', label: 'Search the flight', run: run(sceneIds) }]);
  const isEdited = form.isEdited && !running;
  const chosen = [
    settings.advice && 'Three recommended bands',
    settings.bands?.map((band) => labelAmong(scene?.layer.bands ?? [], band)).join(', '),
    settings.size && `${settings.size.value} ${settings.size.unit}`,
  ].filter(Boolean);

  const pickers = (
    <Group gap={6} wrap="nowrap">
      <Select
        aria-label="Detector"
        w={150}
        data={METHODS}
        value={settings.method}
        onChange={(method) => form.change({ method: method as DetectorMethod })}
      />
      <Popover width={300} position="bottom-end" shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <ActionIcon
            size={30}
            variant={chosen.length ? 'filled' : 'default'}
            aria-label="Detector settings"
            title="Detector settings"
          >
            <IconSettings size={16} />
          </ActionIcon>
        </Popover.Target>
        <Popover.Dropdown>{scene && <Options scene={scene} form={form} />}</Popover.Dropdown>
      </Popover>
    </Group>
  );

  return (
    <>
      <EditedNote form={{ ...form, isEdited }} result="list" />
      <Section title="Detector" hint={HINT} action={pickers}>
        <Stack gap={6}>
          {chosen.length > 0 && (
            <Text size="xs" c="dimmed" truncate>
              {chosen.join('; ')}
            </Text>
          )}
          {MATCH_METHODS.includes(settings.method) && scene && <SoughtSelect scene={scene} form={form} />}

          {running ? (
            <JobProgress job={running} />
          ) : (
            <Group grow gap={6}>
              <Button
                disabled={!canRun}
                variant={isSearched && !isEdited ? 'default' : 'filled'}
                onClick={run(sceneIds)}
              >
                Search the flight
              </Button>
              {everyId.length > sceneIds.length && (
                <Button disabled={!canRun} variant="default" onClick={run(everyId)}>
                  Search all flights
                </Button>
              )}
            </Group>
          )}
        </Stack>
      </Section>
    </>
  );
}
