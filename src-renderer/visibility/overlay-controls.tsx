import { Button, Input, Popover, SegmentedControl, Slider, Stack, Switch } from '@mantine/core';
import { IconStack2 } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { significant } from '#main/shared/wording';
import { stepThrough } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { type Overlay, useReview } from './state';

const OVERLAYS: { value: Overlay; label: string }[] = [
  { value: 'off', label: 'Off' },
  { value: 'tvi', label: 'TVI map' },
  { value: 'best', label: 'Best band' },
];

export function OverlayControls({ gsd }: { gsd: number | null }): ReactElement {
  const { overlay, opacity, side, outlines } = useReview();
  const describeSide = (pixels: number): string =>
    `${pixels} px${gsd ? `, ${significant(pixels * gsd, 2)} m` : ''}`;
  useShortcuts([
    {
      keys: 'O',
      label: 'Next overlay',
      run: () =>
        useReview.setState({
          overlay: stepThrough(
            OVERLAYS.map(({ value }) => value),
            overlay,
            1,
          ),
        }),
    },
    { keys: 'L', label: 'Outlines on or off', run: () => useReview.setState({ outlines: !outlines }) },
  ]);
  return (
    <Popover width={280} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant={overlay === 'off' ? 'default' : 'filled'}
          px={8}
          flex="none"
          leftSection={<IconStack2 size={16} />}
        >
          Overlay
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <SegmentedControl
            aria-label="Overlay"
            data={OVERLAYS}
            value={overlay}
            onChange={(value) => useReview.setState({ overlay: value as Overlay })}
          />
          <Input.Wrapper size="xs" label={`Size sought: ${describeSide(side)}`}>
            <Slider
              thumbLabel="Size sought"
              min={3}
              max={151}
              step={2}
              defaultValue={side}
              label={describeSide}
              onChangeEnd={(value) => useReview.setState({ side: value })}
            />
          </Input.Wrapper>
          <Input.Wrapper size="xs" label={`Opacity: ${Math.round(100 * opacity)} %`}>
            <Slider
              thumbLabel="Opacity"
              min={0}
              max={1}
              step={0.05}
              value={opacity}
              label={null}
              onChange={(value) => useReview.setState({ opacity: value })}
            />
          </Input.Wrapper>
          <Switch
            label="Target outlines"
            checked={outlines}
            onChange={(event) => useReview.setState({ outlines: event.target.checked })}
          />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
