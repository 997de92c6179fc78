import { ActionIcon, Checkbox, Popover, Select, Stack } from '@mantine/core';
import { IconSettings } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { CHANGE_METHODS, type ChangeMethod, type ChangeSettings } from '#main/shared/change/change';
import { isEqual } from '#main/shared/merge';
import { choicesOf } from '../shell/choices';
import type { ResultForm } from '../shell/result-form';
import { NumberField } from '../shell/typed-field';
import { USUAL_SETTINGS } from './state';

const METHODS = choicesOf(CHANGE_METHODS);

export function describeSettings({ method, size, registered }: ChangeSettings): string {
  const parts = [
    CHANGE_METHODS[method],
    size && `${size.value} ${size.unit}`,
    registered && 'not registered',
  ];
  return parts.filter(Boolean).join(', ');
}

export function SettingsButton({
  form: { settings, change },
}: {
  form: ResultForm<ChangeSettings>;
}): ReactElement {
  return (
    <Popover width={280} position="bottom-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon
          size={30}
          variant={isEqual(settings, USUAL_SETTINGS) ? 'default' : 'filled'}
          aria-label="How to compare"
          title="How to compare"
        >
          <IconSettings size={16} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="xs">
          <Select
            label="Method"
            data={METHODS}
            value={settings.method}
            comboboxProps={{ withinPortal: false }}
            onChange={(method) => method && change({ method: method as ChangeMethod })}
          />
          <NumberField
            label="Size sought, m"
            description="Without a scale, a pixel counts as 0.1 m"
            placeholder="2.5"
            mayBeEmpty
            above={0}
            value={settings.size?.value ?? null}
            onChange={(value) => change({ size: value === null ? null : { value, unit: 'm' } })}
          />
          <Checkbox
            label="They already lie on each other"
            description="For ground too plain to be matched"
            checked={settings.registered}
            onChange={({ target }) => change({ registered: target.checked })}
          />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
