import { Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { labelAmong } from '#main/shared/band-names';
import type { ListedView } from '#main/shared/detection/objects';
import { rankBands } from '#main/shared/visibility/visibility';
import { formatTvi } from '#main/shared/wording';
import { TargetBadge } from '../grading/grade-badge';
import { useTargetGrade } from '../grading/state';
import { sceneQuery } from '../imagery/scenes';
import { useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { useVisibility } from '../visibility/state';
import { type DetectorForm, searchScenes } from './detector-form';
import { findMoreLike } from './sought-select';

interface ConfirmedTargetProps {
  view: ListedView;
  className: string;
  /** Those of its flight. */
  sceneIds: number[];
  form: DetectorForm;
}

/** A confirmed view as a target: its grade and its highest TVI, which need not be in the band that found it. */
export function ConfirmedTarget({
  view: { id, sceneId },
  className,
  sceneIds,
  form,
}: ConfirmedTargetProps): ReactElement {
  const graded = useTargetGrade(sceneId, id);
  const tvi = useVisibility(sceneId).data?.targets.find((target) => target.id === id)?.tvi ?? {};
  const [best] = rankBands(tvi);
  const bands = useQuery(sceneQuery(sceneId)).data?.layer.bands ?? [];
  const isSearching = useRunningJob('detect') !== undefined;
  async function findMore(): Promise<void> {
    const settings = await findMoreLike({ id, sceneId, className }, form);
    if (settings) searchScenes(sceneIds, settings);
  }
  return (
    <Section title={`Confirmed as ${className}`} action={<TargetBadge graded={graded} />}>
      <Group justify="space-between">
        <Text size="xs">
          {best && (
            <>
              Highest TVI: <b>{labelAmong(bands, best)}</b>, {formatTvi(tvi[best])}
            </>
          )}
        </Text>
        <Button variant="default" size="compact-xs" disabled={isSearching} onClick={findMore}>
          Find more like this
        </Button>
      </Group>
    </Section>
  );
}
