import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { NoData } from '#main/shared/preparation';
import { NumberField } from '../shell/typed-field';
import { edit } from '../shell/undo';
import { type OpenScene, scenesApi } from './scenes';

function about(noData: NoData | null): string {
  if (!noData) return 'Only what the files declare is no-data. Give a stored value to leave out as well.';
  if (!noData.isSurround) return 'This stored value is left out of every band.';
  const fill = Array.isArray(noData.fill) ? ', which differs from band to band' : '';
  return `The files do not declare their surround${fill}. It was found, and is left out.`;
}

/** The band table's control for no-data. */
export function NoDataField({ scene }: { scene: OpenScene }): ReactElement {
  const { noData } = scene.preparation;
  const save = (fill: number | null): Promise<unknown> =>
    edit(() => scenesApi[':id']['no-data'].$put({ param: { id: String(scene.id) }, json: { fill } }));

  return (
    <Group gap="xs" align="end" wrap="nowrap" mt="sm">
      <NumberField
        label="No-data"
        w={120}
        flex="none"
        isSaved
        mayBeEmpty
        placeholder={noData ? 'By band' : 'None'}
        value={typeof noData?.fill === 'number' ? noData.fill : null}
        onChange={save}
      />
      <Text size="xs" c="dimmed" flex={1} pb={6}>
        {about(noData)}
      </Text>
      {noData && (
        <Button variant="default" onClick={() => save(null)}>
          Keep those pixels
        </Button>
      )}
    </Group>
  );
}
