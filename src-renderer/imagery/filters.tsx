import { ActionIcon, Button, Group, Popover, Select, Stack, TextInput } from '@mantine/core';
import { IconFilter, IconSearch } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useClasses } from '../targets/classes';
import { NO_FILTER, type SceneFilter, useSceneFilter, useScenes } from './scenes';

export function Filters(): ReactElement {
  const { data: scenes = [] } = useScenes();
  const { classes, groups } = useClasses();
  const filter = useSceneFilter();
  const valuesOf = (facet: 'flight' | 'season' | 'area'): string[] => [
    ...new Set(scenes.flatMap((scene) => scene[facet] ?? [])),
  ];
  const facets: [Exclude<keyof SceneFilter, 'text'>, string, string[]][] = [
    ['flight', 'Flight', valuesOf('flight')],
    ['season', 'Season', valuesOf('season')],
    ['area', 'Area', valuesOf('area')],
    ['className', 'Target class', classes.map(({ name }) => name)],
    ['group', 'Target group', groups],
  ];
  const isFiltered = facets.some(([facet]) => filter[facet] !== null);
  return (
    <Group gap={6} wrap="nowrap" flex={1}>
      <TextInput
        flex={1}
        aria-label="Search scenes"
        placeholder="Search"
        leftSection={<IconSearch size={14} />}
        value={filter.text}
        onChange={(event) => useSceneFilter.setState({ text: event.target.value })}
      />
      <Popover width={280} position="bottom-start" shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <ActionIcon size={30} variant={isFiltered ? 'filled' : 'default'} aria-label="Filter scenes">
            <IconFilter size={16} />
          </ActionIcon>
        </Popover.Target>
        <Popover.Dropdown>
          <Stack gap={6}>
            {facets
              .filter(([, , values]) => values.length > 0)
              .map(([facet, label, values]) => (
                <Select
                  key={facet}
                  label={label}
                  placeholder="All"
                  data={values}
                  value={filter[facet]}
                  searchable
                  clearable
                  limit={200}
                  comboboxProps={{ withinPortal: false }}
                  onChange={(value) => useSceneFilter.setState({ [facet]: value })}
                />
              ))}
            <Button variant="default" mt={6} onClick={() => useSceneFilter.setState(NO_FILTER)}>
              Show all
            </Button>
          </Stack>
        </Popover.Dropdown>
      </Popover>
    </Group>
  );
}
