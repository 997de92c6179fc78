import { Table } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  formatTop1,
  type GroupReport,
  KIND_NAMES,
  MODEL_KINDS,
  percent,
  SPLIT_NAMES,
  scoreOf,
} from '#main/shared/prediction/prediction';
import { Section } from '../shell/layout';
import { useModels } from './state';

const HINT =
  'Top-1 is how often the recommended band is the best, with its 95 % interval. Delivered is its share of the best band’s TVI. A random split tests on ground that was trained on, so it flatters.';

export function SplitScores({ trained: { evaluations, best } }: { trained: GroupReport }): ReactElement {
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
    <Section title="How often the best band is found" hint={HINT}>
      <Table verticalSpacing={3} data={{ head, body }} />
    </Section>
  );
}

export function RunComparison({ group }: { group: string }): ReactElement {
  const body = useModels().models.flatMap(({ name, createdAt, sceneCount, groups }) =>
    groups
      .filter((trained) => trained.group === group)
      .map(({ split, best, top1, staticTop1, delivered }) => [
        name,
        new Date(createdAt).toLocaleString(),
        sceneCount,
        SPLIT_NAMES[split],
        KIND_NAMES[best],
        ...[top1, staticTop1, delivered].map(percent),
      ]),
  );
  const head = ['Run', 'Added', 'Scenes', 'Split', 'Model used', 'Top-1', 'Static Top-1', 'Delivered'];
  return (
    <Section title="Runs compared">
      <Table verticalSpacing={3} data={{ head, body }} />
    </Section>
  );
}
