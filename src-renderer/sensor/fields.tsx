import { Select } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Curve } from '#main/shared/sensor/sensor';
import { act, json } from '../shell/api';
import { choicesOf } from '../shell/choices';
import { choosePath } from '../shell/choose-path';
import { sensorApi } from './state';

interface PresetProps<Name extends string> {
  label: string;
  presets: Record<Name, string>;
  value: Name | Curve[];
  onPreset(name: Name): void;
  onCurves(curves: Curve[]): void;
}

const OWN = 'own';
const FROM_FILE = 'from a file';

/** A preset, or the user's own curves from a table. */
export function PresetOrCurves<Name extends string>({
  label,
  presets,
  value,
  onPreset,
  onCurves,
}: PresetProps<Name>): ReactElement {
  const own: Record<string, string> =
    typeof value === 'string'
      ? {}
      : { [OWN]: value.length > 1 ? `${value.length} of your own` : value[0].name };
  async function choose(name: string | null): Promise<void> {
    if (name === OWN) return;
    if (name !== FROM_FILE) return onPreset(name as Name);
    const path = await choosePath({
      title: `${label}: a table of values by wavelength`,
      kind: 'file',
      extensions: ['csv', 'tsv', 'txt'],
    });
    const curves = path && (await act(() => json(sensorApi.curves.$post({ json: { path } }))));
    if (curves) onCurves(curves);
  }
  return (
    <Select
      label={label}
      data={choicesOf({ ...presets, ...own, [FROM_FILE]: 'From a file…' })}
      value={typeof value === 'string' ? value : OWN}
      onChange={choose}
    />
  );
}
