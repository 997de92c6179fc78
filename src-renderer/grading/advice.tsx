import { Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { adviceFor, spotAdvice } from '#main/shared/grading/advice';
import type { GradedTarget } from '#main/shared/grading/grade';
import type { Target } from '#main/shared/target';
import { json } from '../shell/api';
import { Section, Warnings } from '../shell/layout';
import { KindSelect, OwnCheckbox } from './object-marks';
import { gradesApi, useAssets } from './state';

/** Whose a target is, and for one of our own, what to change. */
export function Advice({ target, graded }: { target: Target; graded: GradedTarget }): ReactNode {
  const asset = useAssets([target.sceneId]).data?.assets.find(({ views }) =>
    views.some(({ targetId }) => targetId === target.id),
  );
  const table = useQuery({
    queryKey: ['advice'],
    queryFn: () => json(gradesApi.advice.$get()),
    staleTime: 0,
  });
  const param = { id: `${target.sceneId}`, target: `${target.id}` };
  const spot = useQuery({
    queryKey: ['better spot', param],
    queryFn: () => json(gradesApi.scenes[':id'].spot[':target'].$get({ param })),
    enabled: asset?.isOwn === true,
  }).data?.spot;
  const view = asset?.views.find(({ targetId }) => targetId === target.id);
  if (!asset || !view) return null;
  return (
    <Section title="What to change">
      <Group justify="space-between" mb={6}>
        <OwnCheckbox asset={asset} label="One of ours" />
        <KindSelect asset={asset} />
      </Group>
      {asset.isOwn ? (
        <Text fz={13}>
          {table.data && adviceFor(table.data, asset, { ...view, graded })} {spot && spotAdvice(spot)}
        </Text>
      ) : (
        <Text size="xs" c="dimmed">
          Only our own objects get advice, and go into the report.
        </Text>
      )}
      <Warnings warnings={table.error ? [table.error.message] : []} />
    </Section>
  );
}
