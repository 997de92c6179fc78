import {
  ActionIcon,
  Button,
  Checkbox,
  Group,
  MultiSelect,
  Popover,
  Select,
  Stack,
  Text,
} from '@mantine/core';
import { IconSettings } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { bandLabel } from '#main/shared/band-names';
import {
  DETECTORS,
  type DetectorMethod,
  LARGEST_WINDOW,
  MATCH_METHODS,
} from '#main/shared/detection/detection';
import type { LastSearch } from '#main/shared/detection/objects';
import { isEqual } from '#main/shared/merge';
import { readOddNumber } from '#main/shared/typed-number';
import { type OpenScene, sceneQuery, useScenes } from '../imagery/scenes';
import { bandChoices } from '../map/band-choices';
import { useModels } from '../prediction/state';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { EditedNote } from '../shell/result-form';
import { useShortcuts } from '../shell/shortcuts';
import { ifTypingIsSound, NumberField, TypedField } from '../shell/typed-field';
import { SoughtSelect } from './sought-select';
import { changeDetector, inUse, isComplete, searchScenes, showSettingsOf, useDetect } from './state';

const INSIDE_POPOVER = { withinPortal: false };
const METHODS = Object.entries(DETECTORS).map(([value, label]) => ({ value, label }));
const HINT =
  'The default detector needs no settings. Spectral angle, matched filter and ACE find more like a target or a library spectrum. Learned ranks the default’s candidates by your verdicts.';

function Options({ scene: { layer } }: { scene: OpenScene }): ReactElement {
  const { bands, size, windows, method, advice } = useDetect((state) => state.settings);
  const { model, group } = useModels();
  const unit = layer.gsd === null ? 'px' : 'm';
  const choices = bandChoices(layer);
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
          changeDetector({
            bands: null,
            advice: model && target.checked ? { modelId: model.id, group } : undefined,
          })
        }
      />
      <MultiSelect
        disabled={Boolean(advice)}
        label="Bands and indices"
        placeholder={bands ? undefined : 'All bands'}
        data={choices}
        searchable
        limit={60}
        comboboxProps={INSIDE_POPOVER}
        value={bands ?? []}
        onChange={(names) => changeDetector({ bands: names.length ? names : null })}
      />
      <NumberField
        label={`Size sought, ${unit}`}
        description="A rough length will do"
        placeholder={unit === 'm' ? '2.5' : 'Automatic'}
        isSaved
        mayBeEmpty
        above={0}
        value={size?.unit === unit ? size.value : null}
        onChange={(value) => changeDetector({ size: value === null ? null : { value, unit } })}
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
              onChange={(side) => changeDetector({ windows: windows.with(at, side) as [number, number] })}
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
  search: LastSearch | null;
}

export function DetectorSection({ sceneId, sceneIds, search }: DetectorSectionProps): ReactElement {
  const settings = useDetect((state) => state.settings);
  const { data: scene } = useQuery({ ...sceneQuery(sceneId), placeholderData: keepPreviousData });
  const everyId = useScenes().data?.map(({ id }) => id) ?? [];
  const running = useRunningJob('detect');
  const canRun = isComplete(settings) && !running;
  const run = (ids: number[]) => (): void => void (canRun && ifTypingIsSound(() => searchScenes(ids)));
  useShortcuts([{ keys: 'D', label: 'Search the flight', run: run(sceneIds) }]);
  const isEdited = search !== null && !running && !isEqual(inUse(settings), search.settings);
  const chosen = [
    settings.advice && 'Three recommended bands',
    settings.bands?.map(bandLabel).join(', '),
    settings.size && `${settings.size.value} ${settings.size.unit}`,
  ].filter(Boolean);

  const pickers = (
    <Group gap={6} wrap="nowrap">
      <Select
        aria-label="Detector"
        w={150}
        data={METHODS}
        value={settings.method}
        onChange={(method) => changeDetector({ method: method as DetectorMethod })}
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
        <Popover.Dropdown>{scene && <Options scene={scene} />}</Popover.Dropdown>
      </Popover>
    </Group>
  );
  const restore = (): void => void (search && showSettingsOf(search));
  return (
    <>
      <EditedNote form={{ isEdited, restore }} result="list" />
      <Section title="Detector" hint={HINT} action={pickers}>
        <Stack gap={6}>
          {chosen.length > 0 && (
            <Text size="xs" c="dimmed" truncate>
              {chosen.join('; ')}
            </Text>
          )}
          {MATCH_METHODS.includes(settings.method) && scene && <SoughtSelect scene={scene} />}

          {running ? (
            <JobProgress job={running} />
          ) : (
            <Group grow gap={6}>
              <Button
                disabled={!canRun}
                variant={search && !isEdited ? 'default' : 'filled'}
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
