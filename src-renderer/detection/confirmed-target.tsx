import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { bandLabel } from '#main/shared/band-names';
import type { ListedView } from '#main/shared/detection/objects';
import { rankBands } from '#main/shared/visibility/visibility';
import { formatTvi } from '#main/shared/wording';
import { TargetBadge } from '../grading/grade-badge';
import { useTargetGrade } from '../grading/state';
import { useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { useVisibility } from '../visibility/state';
import { findMoreLike } from './sought-select';
import { searchScenes } from './state';

interface ConfirmedTargetProps {
  view: ListedView;
  className: string;
  /** Those of its flight. */
  sceneIds: number[];
}

/** A confirmed view as a target: its grade and its highest TVI, which need not be in the band that found it. */
export function ConfirmedTarget({
  view: { id, sceneId },
  className,
  sceneIds,
}: ConfirmedTargetProps): ReactElement {
  const graded = useTargetGrade(sceneId, id);
  const tvi = useVisibility(sceneId).data?.targets.find((target) => target.id === id)?.tvi ?? {};
  const [best] = rankBands(tvi);
  const isSearching = useRunningJob('detect') !== undefined;
  async function findMore(): Promise<void> {
    if (await findMoreLike({ id, sceneId, className })) searchScenes(sceneIds);
  }
  return (
    <Section title={`Confirmed as ${className}`} action={<TargetBadge graded={graded} />}>
      <Group justify="space-between">
        <Text size="xs">
          {best && (
            <>
              Highest TVI: <b>{bandLabel(best)}</b>, {formatTvi(tvi[best])}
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
