import { Button, Group, Select, Stack, Table } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import type indexRoutes from '#main/api/routes/indices';
import { bandLabel } from '#main/model/band-names';
import { ANY_GROUP, INDEX_NAMES } from '#main/model/prediction';
import { formatTvi } from '#main/model/wording';
import { useClasses } from '../classes/classes';
import { act, apiFor, json } from '../shell/api';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { useTrainingScenes } from './training-form';

const api = apiFor<typeof indexRoutes>('indices');
const KINDS = Object.keys(INDEX_NAMES) as (keyof typeof INDEX_NAMES)[];

export function IndexSearch(): ReactElement {
  const [group, setGroup] = useState(ANY_GROUP);
  const { groups } = useClasses();
  const sceneIds = useTrainingScenes();
  const job = useRunningJob('index');
  const { data: all = [] } = useQuery({
    queryKey: ['optimised-indices'],
    queryFn: () => json(api.index.$get()),
  });
  const found = all.find((index) => index.group === group);
  const body = found && [
    ...KINDS.map((kind) => [
      <span key={kind} title={found[kind].expression}>
        {INDEX_NAMES[kind]}
      </span>,
      formatTvi(found[kind].test ?? found[kind].train),
    ]),
    [`Best band (${bandLabel(found.bestBand.name)})`, formatTvi(found.bestBand.tvi)],
  ];
  return (
    <Section
      title="Optimised index"
      hint="The mix of bands that exposes a target group best in the chosen flights."
    >
      <Stack gap={6}>
        <Group gap="xs" wrap="nowrap">
          <Select
            aria-label="Group for the index"
            flex={1}
            data={[...new Set([ANY_GROUP, ...groups])]}
            value={group}
            onChange={(chosen) => chosen && setGroup(chosen)}
          />
          <Button
            variant="default"
            disabled={job !== undefined}
            onClick={() => act(() => api.index.$post({ json: { sceneIds, group } }))}
          >
            Optimise
          </Button>
        </Group>
        {job && <JobProgress job={job} />}
        {found && (
          <Table
            fz="xs"
            horizontalSpacing={2}
            verticalSpacing={3}
            data={{ head: ['Index', found.split ? 'Held-out TVI' : 'Fitted TVI'], body }}
          />
        )}
      </Stack>
    </Section>
  );
}
