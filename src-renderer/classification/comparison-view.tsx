import { Box, Button, Checkbox, Group, Progress, Stack, Table } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Band } from '#main/shared/band';
import { labelAmong } from '#main/shared/band-names';
import {
  CLASSIFY_METHODS,
  type ClassifyMethod,
  formatKappa,
  formatShare,
  type MethodRun,
} from '#main/shared/classification/classification';
import { counted } from '#main/shared/wording';
import type { ViewProps } from '../imagery/view-props';
import { BandSelect } from '../map/band-select';
import { act, json } from '../shell/api';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Empty, IconButton, Section, Workspace } from '../shell/layout';
import { createResultForm, EditedNote } from '../shell/result-form';
import { METHOD_CHOICES } from './map-section';
import { sceneApi, useRecipe } from './state';

const MOST_SUBSETS = 6;

/** Each method runs on each subset. An empty subset is all the bands. */
interface Variants {
  methods: string[];
  subsets: string[][];
}

const USUAL: Variants = { methods: ['md', 'ml', 'sam', 'forest', 'svm', 'ann'], subsets: [[]] };
const useVariantForm = createResultForm<Variants>();

function variantsBehind(runs: MethodRun[]): Variants {
  const subsets = runs.filter(({ method }) => method !== 'rules').map(({ bands }) => bands ?? []);
  return {
    methods: [...new Set(runs.map(({ method }) => method))],
    subsets: subsets.length ? [...new Map(subsets.map((bands) => [`${bands}`, bands])).values()] : [[]],
  };
}

function Runs({ runs, allBands }: { runs: MethodRun[]; allBands: Band[] }): ReactElement {
  const longest = Math.max(...runs.map(({ seconds }) => seconds));
  const withBar = (text: string, share: number, color: string): ReactElement => (
    <Group gap={8} wrap="nowrap">
      <Box w={40} ta="right" flex="none">
        {text}
      </Box>
      <Progress aria-hidden flex={1} miw={16} color={color} value={100 * share} />
    </Group>
  );
  return (
    <Box p="md" style={{ overflowY: 'auto' }} tabIndex={0}>
      <Table aria-label="Methods compared" fz={13} style={{ fontVariantNumeric: 'tabular-nums' }}>
        <Table.Thead>
          <Table.Tr>
            {['Method', 'Bands', 'Kappa', 'Overall', 'Time', 'Engine memory'].map((title) => (
              <Table.Th key={title}>{title}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {runs
            .toSorted((a, b) => (b.kappa ?? -1) - (a.kappa ?? -1))
            .map(({ method, bands, kappa, overall, seconds, megabytes }) => (
              <Table.Tr key={`${method} ${bands}`}>
                <Table.Td>{CLASSIFY_METHODS[method]}</Table.Td>
                <Table.Td>{bands?.map((band) => labelAmong(allBands, band)).join(', ') ?? 'All'}</Table.Td>
                <Table.Td>{withBar(formatKappa(kappa), kappa ?? 0, 'blue')}</Table.Td>
                <Table.Td>{formatShare(overall)}</Table.Td>
                <Table.Td>{withBar(`${seconds.toFixed(1)} s`, seconds / longest, 'orange')}</Table.Td>
                <Table.Td>{Math.round(megabytes)} MB</Table.Td>
              </Table.Tr>
            ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}

export function ComparisonView({ scene, controls }: ViewProps): ReactElement {
  const param = { id: `${scene.id}` };
  const { recipe } = useRecipe(scene.id);
  const running = useRunningJob('compare-methods');
  const { data: { runs, isOld } = { runs: [], isOld: false } } = useQuery({
    queryKey: ['methods', param],
    queryFn: () => json(sceneApi.comparison.$get({ param })),
  });
  const form = useVariantForm(scene.id, runs.length ? variantsBehind(runs) : undefined, USUAL);
  const { methods, subsets } = form.settings;
  const setSubsets = (changed: string[][]): void => form.change({ subsets: changed });
  const distinct = [...new Map(subsets.map((bands) => [`${bands}`, bands.length ? bands : null])).values()];
  // Rules name their own bands.
  const variants = (methods as ClassifyMethod[]).flatMap((method) =>
    (method === 'rules' ? [null] : distinct).map((bands) => ({ method, bands })),
  );
  const panel = (
    <>
      <EditedNote form={form} result="table" />
      <Section title="Methods">
        <Checkbox.Group
          value={methods}
          onChange={(ticked) =>
            form.change({
              methods: METHOD_CHOICES.flatMap(({ value }) => (ticked.includes(value) ? value : [])),
            })
          }
        >
          <Stack gap={6}>
            {METHOD_CHOICES.map((choice) => (
              <Checkbox
                key={choice.value}
                {...choice}
                disabled={choice.value === 'rules' && recipe.settings.rules.length === 0}
              />
            ))}
          </Stack>
        </Checkbox.Group>
      </Section>
      <Section
        title="Band subsets"
        action={
          <Button
            variant="default"
            size="compact-xs"
            disabled={subsets.length === MOST_SUBSETS}
            onClick={() => setSubsets([...subsets, []])}
          >
            Add
          </Button>
        }
      >
        <Stack gap={6}>
          {subsets.map((bands, at) => (
            <Group key={at} gap={4} wrap="nowrap">
              <BandSelect
                flex={1}
                aria-label={`Subset ${at + 1}`}
                layer={scene.layer}
                value={bands}
                onChange={(names) => setSubsets(subsets.with(at, names ?? []))}
              />
              <IconButton
                label={`Remove subset ${at + 1}`}
                icon={IconTrash}
                disabled={subsets.length === 1}
                onClick={() => setSubsets(subsets.toSpliced(at, 1))}
              />
            </Group>
          ))}
          {running ? (
            <JobProgress job={running} />
          ) : (
            <Button
              disabled={variants.length === 0}
              onClick={() => act(() => sceneApi.comparison.$post({ param, json: { recipe, variants } }))}
            >
              Evaluate {counted(variants.length, 'run')}
            </Button>
          )}
        </Stack>
      </Section>
    </>
  );
  return (
    <Workspace toolbar={controls} right={panel}>
      {runs.length ? (
        <Runs runs={runs} allBands={scene.layer.bands} />
      ) : (
        <Empty
          title={isOld ? 'The last evaluation is old' : 'Which method suits this ground?'}
          next={
            isOld
              ? 'The scene, its regions or the settings have changed since, so its figures are not shown. Evaluate again.'
              : 'Choose methods and bands. Each trains on this scene’s regions, maps the whole scene, and is tested on regions that it has not seen.'
          }
        />
      )}
    </Workspace>
  );
}
