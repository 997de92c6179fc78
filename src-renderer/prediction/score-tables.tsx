import { SimpleGrid, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { bandLabel } from '#main/shared/band-names';
import {
  describeSearchBands,
  formatFinds,
  formatTop1,
  type GroupReport,
  KIND_NAMES,
  MODEL_KINDS,
  type ModelSummary,
  percent,
  SPLIT_NAMES,
  scoreOf,
} from '#main/shared/prediction/prediction';
import { counted } from '#main/shared/wording';
import { Section } from '../shell/layout';
import { localTime } from '../shell/local-time';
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
    ...evaluations.flatMap(({ split }) => [`${SPLIT_NAMES[split]}: Top-1`, 'Delivered']),
  ];
  const body = MODEL_KINDS.map((kind) => [
    KIND_NAMES[kind] + (kind === best ? ' (used)' : ''),
    ...evaluations.flatMap((evaluation) => [
      formatTop1(scoreOf(evaluation, kind)),
      percent(scoreOf(evaluation, kind).delivered),
    ]),
  ]);
  return (
    <SimpleGrid type="container" cols={{ base: 1, '1000px': 2 }} spacing={0}>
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

function trainedWith({ sceneCount, bands, training }: ModelSummary): string {
  const data = `${counted(sceneCount, 'scene')}, ${counted(bands.length, 'band')}`;
  if (!training) return data;
  const { flightCount, contextBand, settingsTried, seed } = training;
  return `${counted(flightCount, 'flight')}, ${data}, context ${bandLabel(contextBand)}, ${counted(settingsTried, 'setting')} tried, seed ${seed}`;
}

export function RunComparison({ group }: { group: string }): ReactElement {
  const body = useModels().models.flatMap((model) =>
    model.groups
      .filter((trained) => trained.group === group)
      .map(({ split, best, top1, staticTop1, delivered, search }) => [
        model.name,
        localTime(model.createdAt),
        trainedWith(model),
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
