import { Button, Group, Select, Stack, Table } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { bandLabel } from '#main/shared/band-names';
import { ANY_GROUP, INDEX_NAMES } from '#main/shared/prediction/prediction';
import { formatTvi } from '#main/shared/wording';
import { act } from '../shell/api';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { INDEX_KINDS, indexApi, useIndices, useMarkedGroups, useTrainingScenes } from './state';

export function IndexSearch(): ReactElement {
  const [group, setGroup] = useState(ANY_GROUP);
  const groups = useMarkedGroups();
  const sceneIds = useTrainingScenes();
  const job = useRunningJob('index');
  const found = useIndices().find((index) => index.group === group);
  const body = found && [
    ...INDEX_KINDS.map((kind) => [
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
      hint="The mix of bands that exposes a target group best in the chosen flights. Review’s Predict tab shows it as a layer."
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
            onClick={() => act(() => indexApi.$post({ json: { sceneIds, group } }))}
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
