import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { act } from '../shell/api';
import { Section } from '../shell/layout';
import { toolsApi } from './api';
import type { OpenScene } from './scenes';

const HINT =
  'These pictures are of the same shot, but their lenses see another part of the ground, so they are not among its bands. Each can be a scene of its own.';

export function OtherLenses({ scene }: { scene: OpenScene }): ReactElement | null {
  const { beside } = scene.preparation;
  if (beside.length === 0) return null;
  const importOne = (name: string): Promise<unknown> =>
    act(() => toolsApi.beside.$post({ param: { id: `${scene.id}` }, json: { name } }));
  return (
    <Section title="Pictures from other lenses" hint={HINT}>
      {beside.map((name) => (
        <Group key={name} justify="space-between" wrap="nowrap" gap={6} mb={4}>
          <Text size="xs" truncate="start" title={name}>
            {name}
          </Text>
          <Button variant="default" size="compact-xs" flex="none" onClick={() => importOne(name)}>
            Add as a scene
          </Button>
        </Group>
      ))}
    </Section>
  );
}
