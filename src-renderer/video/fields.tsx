import { NativeSelect, NumberInput, SimpleGrid } from '@mantine/core';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { type Aircraft, PATHS, SHAPES } from '#main/shared/video/video-study';
import { useVideo } from './state';

interface NumberFieldProps {
  label: string;
  value: number;
  range: [number, number];
  whole?: boolean;
  onChange(value: number): void;
}

/** Passes on only what is within range, so that a half-typed number changes nothing. */
export function VideoNumber({
  label,
  value,
  range: [min, max],
  whole,
  onChange,
}: NumberFieldProps): ReactElement {
  const [typed, setTyped] = useState<string | number>(value);
  useEffect(() => setTyped(value), [value]);
  return (
    <NumberInput
      size="xs"
      {...{ label, min, max }}
      value={typed}
      allowDecimal={!whole}
      step={max <= 1 ? 0.01 : 1}
      onBlur={() => setTyped(value)}
      onChange={(next) => {
        setTyped(next);
        if (typeof next === 'number' && next >= min && next <= max) onChange(next);
      }}
    />
  );
}

export function Fields({ children }: { children: ReactNode }): ReactElement {
  return (
    <SimpleGrid cols={2} spacing="xs" verticalSpacing={6} mb="xs" style={{ alignItems: 'end' }}>
      {children}
    </SimpleGrid>
  );
}

export function AircraftFields(): ReactElement {
  const aircraft = useVideo((state) => state.aircraft);
  const change = (changes: Partial<Aircraft>): void =>
    useVideo.setState({ aircraft: { ...aircraft, ...changes } });
  return (
    <Fields>
      <NativeSelect
        size="xs"
        label="Aircraft"
        data={[...SHAPES]}
        value={aircraft.shape}
        onChange={({ target }) => change({ shape: SHAPES[target.selectedIndex] })}
      />
      <NativeSelect
        size="xs"
        label="Flight path"
        data={[...PATHS]}
        value={aircraft.path}
        onChange={({ target }) => change({ path: PATHS[target.selectedIndex] })}
      />
      <VideoNumber
        label="Size, px"
        range={[0.1, 40]}
        value={aircraft.size}
        onChange={(size) => change({ size })}
      />
      <VideoNumber
        label="Contrast, grey levels"
        range={[-255, 255]}
        value={aircraft.contrast}
        onChange={(contrast) => change({ contrast })}
      />
    </Fields>
  );
}
