import { Button, Checkbox, ColorSwatch, Group, NativeSelect, Text, UnstyledButton } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  allowedRange,
  METHODS,
  type MethodSettings,
  PARAMETERS,
  settingsFor,
  THRESHOLD,
} from '#main/shared/video/subtractors';
import { act } from '../shell/api';
import { useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { EditedNote } from '../shell/result-form';
import { saveFile } from '../shell/save-file';
import { ifTypingIsSound, NumberField } from '../shell/typed-field';
import { Fields } from './fields';
import { trackColour } from './frame-layers';
import { api, type OpenClip, useDetectForm, useVideo } from './state';

const AUTOMATIC = 'Automatic, by the noise';

function ParameterFields({
  settings: { method, parameters, threshold },
  onChange,
}: {
  settings: MethodSettings;
  onChange(settings: MethodSettings): void;
}): ReactElement {
  const values: Record<string, number> = { ...parameters, threshold };
  const set = (name: string, value: number): void =>
    onChange(settingsFor(method, { ...values, [name]: value }));
  return (
    <Fields>
      {Object.entries({ ...PARAMETERS[method], threshold: THRESHOLD }).map(([name, parameter]) =>
        parameter.kind === 'switch' ? (
          <Checkbox
            key={name}
            size="xs"
            py={7}
            label={parameter.label}
            checked={values[name] === 1}
            onChange={({ target }) => set(name, Number(target.checked))}
          />
        ) : (
          <NumberField
            key={`${method} ${name}`}
            label={parameter.label}
            min={allowedRange(parameter)[0]}
            max={allowedRange(parameter)[1]}
            isWhole={parameter.kind === 'whole'}
            value={values[name]}
            onChange={(value) => set(name, value)}
          />
        ),
      )}
    </Fields>
  );
}

export function DetectPanel({ clip }: { clip: OpenClip }): ReactElement {
  const { param, name, detections } = clip;
  const form = useDetectForm(clip);
  const { settings, faint } = form.settings;
  const frame = useVideo((state) => state.frame);
  const job = useRunningJob('video-detect');
  const save = (format: 'csv' | 'mot', extension: string): ReactElement => (
    <Button
      variant="default"
      size="compact-xs"
      onClick={() => saveFile(`${name}.${extension}`, api[':id'].export.$get({ param, query: { format } }))}
    >
      Export {format.toUpperCase()}
    </Button>
  );
  return (
    <>
      <EditedNote form={form} result="list of tracks" />
      <Section
        title="Method"
        hint="The mask follows these settings at once. Detect again to update the tracks."
      >
        <NativeSelect
          mb={6}
          aria-label="Algorithm"
          data={[
            AUTOMATIC,
            ...METHODS.map((value) => ({ value, label: value === 'TBD' ? 'Track before detect' : value })),
          ]}
          value={settings?.method ?? AUTOMATIC}
          onChange={({ target: { selectedIndex } }) =>
            form.change({ settings: selectedIndex ? settingsFor(METHODS[selectedIndex - 1]) : null })
          }
        />
        {settings && (
          <ParameterFields settings={settings} onChange={(changed) => form.change({ settings: changed })} />
        )}
        <Group justify="space-between">
          <Checkbox
            size="xs"
            label="Keep faint tracks"
            checked={faint}
            onChange={({ target }) => form.change({ faint: target.checked })}
          />
          <Button
            disabled={!!job}
            onClick={() =>
              ifTypingIsSound(() => act(() => api[':id'].detect.$post({ param, json: form.settings })))
            }
          >
            Detect again
          </Button>
        </Group>
      </Section>
      <Section
        title="Tracks"
        action={
          <Group gap={4}>
            {save('csv', 'csv')}
            {save('mot', 'mot.txt')}
          </Group>
        }
      >
        {detections.stages.map((stage) => (
          <Text key={stage.frame} size="xs" c="dimmed" mb={4}>
            {stage.settings.method} from frame {stage.frame}, with noise of {stage.noise.toFixed(1)} grey
            levels
          </Text>
        ))}
        {detections.tracks.map(({ track, first, last }) => (
          <UnstyledButton
            key={track}
            className="row"
            aria-current={frame >= first && frame <= last}
            onClick={() => useVideo.setState({ frame: first })}
          >
            <ColorSwatch color={trackColour(track)} size={10} />
            Track {track}: frames {first}–{last}
          </UnstyledButton>
        ))}
        {detections.tracks.length === 0 && (
          <Text>Nothing was found. Keep faint tracks, or try track before detect.</Text>
        )}
      </Section>
    </>
  );
}
