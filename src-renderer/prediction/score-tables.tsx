import { SimpleGrid, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  describeSearchBands,
  formatFinds,
  formatTop1,
  type GroupReport,
  KIND_NAMES,
  MODEL_KINDS,
  percent,
  SPLIT_NAMES,
  scoreOf,
} from '#main/shared/prediction/prediction';
import { counted } from '#main/shared/wording';
import { Section } from '../shell/layout';
import { Term } from '../shell/term';
import { useModels } from './state';

const HINT =
  'Top-1 is how often the recommended band is the best, with its 95 % interval. Delivered is its share of the best band’s TVI. A random split tests on ground that was trained on, so it flatters.';

const SEARCH_HINT =
  'The three best bands often repeat each other. These three are chosen together, for how far they set the group’s targets apart from their ground, and are judged by the default detector.';

export function SplitScores({
  trained: { evaluations, best, search },
}: {
  trained: GroupReport;
}): ReactElement {
  const head = [
    'Model',
    ...evaluations.flatMap(({ split }) => [
      <Term key="top" name="Top-1">
        {SPLIT_NAMES[split]}: Top-1
      </Term>,
      <Term key="delivered" name="Delivered" />,
    ]),
  ];
  const body = MODEL_KINDS.map((kind) => [
    KIND_NAMES[kind] + (kind === best ? ' (used)' : ''),
    ...evaluations.flatMap((evaluation) => [
      formatTop1(scoreOf(evaluation, kind)),
      percent(scoreOf(evaluation, kind).delivered),
    ]),
  ]);
  return (
    <SimpleGrid type="container" cols={{ base: 1, '760px': 2 }} spacing={0}>
      <Section title="How often the best band is found" hint={HINT}>
        <Table verticalSpacing={3} data={{ head, body }} />
      </Section>
      <Section title="What three bands find" hint={SEARCH_HINT}>
        {search?.heldOut && (
          <Text fz="xl" fw={600}>
            {formatFinds(search.heldOut)} held-out targets
          </Text>
        )}
        <Text>
          {search
            ? describeSearchBands(search)
            : 'This model is older than the choice of bands for a search, so a search takes its first three. Train it again to find more.'}
        </Text>
      </Section>
    </SimpleGrid>
  );
}

export function RunComparison({ group }: { group: string }): ReactElement {
  const body = useModels().models.flatMap(({ name, createdAt, sceneCount, groups, trainedWith = '' }) =>
    groups
      .filter((trained) => trained.group === group)
      .map(({ split, best, top1, staticTop1, delivered, search }) => [
        name,
        new Date(createdAt).toLocaleString(),
        [counted(sceneCount, 'scene'), trainedWith].filter(Boolean).join(', '),
        SPLIT_NAMES[split],
        KIND_NAMES[best],
        ...[top1, staticTop1, delivered].map(percent),
        formatFinds(search),
      ]),
  );
  const head = [
    'Run',
    'Added',
    'Trained with',
    'Split',
    'Model used',
    'Top-1',
    'Static Top-1',
    'Delivered',
    'Found in three bands',
  ];
  return (
    <Section title="All runs">
      <Table verticalSpacing={3} data={{ head, body }} />
    </Section>
  );
}
