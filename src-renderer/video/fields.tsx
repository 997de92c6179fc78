import { NativeSelect, SimpleGrid } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { type Aircraft, PATHS, SHAPES } from '#main/shared/video/video-study';
import type { ResultForm } from '../shell/result-form';
import { NumberField } from '../shell/typed-field';

export function Fields({ children }: { children: ReactNode }): ReactElement {
  return (
    <SimpleGrid cols={2} spacing="xs" verticalSpacing={6} mb="xs" style={{ alignItems: 'end' }}>
      {children}
    </SimpleGrid>
  );
}

export function AircraftFields({ form }: { form: ResultForm<{ aircraft: Aircraft }> }): ReactElement {
  const { aircraft } = form.settings;
  const change = (changes: Partial<Aircraft>): void => form.change({ aircraft: { ...aircraft, ...changes } });
  return (
    <Fields>
      <NativeSelect
        label="Aircraft"
        data={[...SHAPES]}
        value={aircraft.shape}
        onChange={({ target }) => change({ shape: SHAPES[target.selectedIndex] })}
      />
      <NativeSelect
        label="Flight path"
        data={[...PATHS]}
        value={aircraft.path}
        onChange={({ target }) => change({ path: PATHS[target.selectedIndex] })}
      />
      <NumberField
        label="Size, px"
        min={0.1}
        max={40}
        value={aircraft.size}
        onChange={(size) => change({ size })}
      />
      <NumberField
        label="Contrast, grey levels"
        min={-255}
        max={255}
        value={aircraft.contrast}
        onChange={(contrast) => change({ contrast })}
      />
    </Fields>
  );
}
