import { ActionIcon, Group, Popover, ScrollArea, Stack, Switch, Text } from '@mantine/core';
import { IconRestore, IconSettings } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Band, ValueRange } from '#main/shared/band';
import { labelAmong } from '#main/shared/band-names';
import type { SceneVisibility, VisibilitySettings } from '#main/shared/visibility/visibility';
import { json } from '../shell/api';
import { IconButton, Loaded } from '../shell/layout';
import { NumberField } from '../shell/typed-field';
import { edit } from '../shell/undo';
import { visibilityApi } from './state';

interface RangesProps {
  ranges: SceneVisibility['ranges'];
  bands: Band[];
}

function Form({ saved, ranges, bands }: RangesProps & { saved: VisibilitySettings }): ReactElement {
  const change = (changes: Partial<VisibilitySettings>): Promise<unknown> =>
    edit(() => visibilityApi.settings.$put({ json: { from: saved, to: { ...saved, ...changes } } }));
  const setRange = (band: string, range: ValueRange | null): Promise<unknown> => {
    const { [band]: _, ...others } = saved.ranges;
    return change({ ranges: range ? { ...others, [band]: range } : others });
  };
  return (
    <Stack gap="xs">
      <Switch
        label="Rank NDVI, NDRE, GNDVI and BNDVI too"
        checked={saved.indices}
        onChange={(event) => change({ indices: event.target.checked })}
      />
      <Text size="xs" c="dimmed">
        The stored values that count as 0 and 1. A range that you set holds for that band in every scene.
      </Text>
      <ScrollArea.Autosize mah={360}>
        {Object.entries(ranges).map(
          ([band, range]) =>
            range && (
              <Group key={band} gap={6} wrap="nowrap" mb={4}>
                <Text size="xs" w={60} flex="none" truncate>
                  {labelAmong(bands, band)}
                </Text>
                {['Low', 'High'].map((end, at) => (
                  <NumberField
                    key={end}
                    aria-label={`${end} end of ${labelAmong(bands, band)}`}
                    isSaved
                    value={Number(range[at].toPrecision(6))}
                    onChange={(value) => setRange(band, range.with(at, value) as ValueRange)}
                  />
                ))}
                <IconButton
                  label={`Automatic range for ${labelAmong(bands, band)}`}
                  icon={IconRestore}
                  disabled={!saved.ranges[band]}
                  onClick={() => setRange(band, null)}
                />
              </Group>
            ),
        )}
      </ScrollArea.Autosize>
    </Stack>
  );
}

export function RankingSettings(props: RangesProps): ReactElement {
  const settings = useQuery({
    queryKey: ['visibility-settings'],
    queryFn: () => json(visibilityApi.settings.$get()),
  });
  return (
    <Popover width={330} position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon size={30} variant="default" aria-label="Ranking settings">
          <IconSettings size={16} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Loaded query={settings}>{(saved) => <Form saved={saved} {...props} />}</Loaded>
      </Popover.Dropdown>
    </Popover>
  );
}
