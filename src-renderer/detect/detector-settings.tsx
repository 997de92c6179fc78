import {
  ActionIcon,
  Button,
  Group,
  MultiSelect,
  NumberInput,
  Popover,
  Select,
  Stack,
  Text,
} from '@mantine/core';
import { IconSettings } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { bandLabel } from '#main/model/band-names';
import { DETECTORS, type DetectorMethod, LARGEST_WINDOW, MATCH_METHODS } from '#main/model/detection';
import type { Target } from '#main/model/target';
import { counted } from '#main/model/wording';
import { type OpenScene, useShownScenes } from '../gallery/scenes';
import { act, json } from '../shell/api';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { useShortcuts } from '../shell/shortcuts';
import { changeSettings, detectionApi, isComplete, useDetect } from './state';

const INSIDE_POPOVER = { withinPortal: false };
const METHODS = Object.entries(DETECTORS).map(([value, label]) => ({ value, label }));
const HINT =
  'The default detector needs no settings. Spectral angle, matched filter and ACE find more like a target. Learned ranks the default’s candidates by your verdicts.';

/** Makes a target the thing sought, by ACE unless another match detector is chosen. */
export function findMoreLike(target: Target): Promise<unknown> {
  return act(async () => {
    const sought = await json(
      detectionApi.scenes[':id'].spectrum.$get({
        param: { id: `${target.sceneId}` },
        query: { target: `${target.id}` },
      }),
    );
    const { method } = useDetect.getState().settings;
    changeSettings({ sought, method: MATCH_METHODS.includes(method) ? method : 'ace' });
    useDetect.setState({ soughtName: target.className });
  });
}

function Options({ scene: { layer } }: { scene: OpenScene }): ReactElement {
  const { bands, size, windows, method } = useDetect((state) => state.settings);
  const unit = layer.gsd === null ? 'px' : 'm';
  const choices = layer.bands
    .filter(({ role, bad }) => !bad && (role === 'measurement' || role === 'derived'))
    .map(({ name }) => ({ value: name, label: bandLabel(name) }));
  return (
    <Stack gap="xs">
      <MultiSelect
        label="Bands and indices"
        placeholder={bands ? undefined : 'All bands'}
        data={choices}
        searchable
        limit={60}
        comboboxProps={INSIDE_POPOVER}
        value={bands ?? []}
        onChange={(names) => changeSettings({ bands: names.length ? names : null })}
      />
      <NumberInput
        label={`Size sought, ${unit}`}
        placeholder={unit === 'm' ? '2.5' : 'Automatic'}
        min={0}
        hideControls
        defaultValue={size?.unit === unit ? size.value : ''}
        onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
        onBlur={({ target }) =>
          changeSettings({ size: Number(target.value) > 0 ? { value: Number(target.value), unit } : null })
        }
      />
      {method === 'local-rx' && (
        <Group grow gap={6}>
          {['Inner window, px', 'Outer window, px'].map((label, at) => (
            <NumberInput
              key={`${label} ${windows[at]}`}
              label={label}
              min={1}
              max={LARGEST_WINDOW}
              allowDecimal={false}
              hideControls
              defaultValue={windows[at]}
              onBlur={({ target }) =>
                changeSettings({
                  windows: windows.with(at, Math.min(LARGEST_WINDOW, Number(target.value) | 1)) as [
                    number,
                    number,
                  ],
                })
              }
            />
          ))}
        </Group>
      )}
    </Stack>
  );
}

export function DetectorSection({ scene }: { scene: OpenScene }): ReactElement {
  const { settings, soughtName } = useDetect();
  const shown = useShownScenes().map(({ id }) => id);
  const running = useRunningJob('detect');
  const canRun = isComplete(settings) && !running;
  const run = (sceneIds: number[]) => (): void =>
    void (canRun && act(() => detectionApi.run.$post({ json: { sceneIds, settings } })));
  useShortcuts([{ keys: 'D', label: 'Search this scene', run: run([scene.id]) }]);
  const chosen = [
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
        onChange={(method) => changeSettings({ method: method as DetectorMethod })}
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
        <Popover.Dropdown>
          <Options scene={scene} />
        </Popover.Dropdown>
      </Popover>
    </Group>
  );
  return (
    <Section title="Detector" hint={HINT} action={pickers}>
      <Stack gap={6}>
        {chosen.length > 0 && (
          <Text size="xs" c="dimmed" truncate>
            {chosen.join('; ')}
          </Text>
        )}
        {MATCH_METHODS.includes(settings.method) && (
          <Select
            aria-label="Find more like"
            placeholder={soughtName ? `Like: ${soughtName}` : 'Choose a target to find more of'}
            limit={100}
            nothingFoundMessage="No target is marked in this scene"
            value={null}
            data={scene.targets.map(({ className }, at) => ({
              value: `${at}`,
              label: `${at + 1}. ${className}`,
            }))}
            onChange={(at) => at && findMoreLike(scene.targets[Number(at)])}
          />
        )}
        {running ? (
          <JobProgress job={running} />
        ) : (
          <Group grow gap={6}>
            <Button disabled={!canRun} onClick={run([scene.id])}>
              Search this scene
            </Button>
            <Button disabled={!canRun} variant="default" onClick={run(shown)}>
              Search {counted(shown.length, 'scene')}
            </Button>
          </Group>
        )}
      </Stack>
    </Section>
  );
}
