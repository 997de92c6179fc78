import { TextInput } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import type { OpenScene } from '../imagery/scenes';
import { lookAt, sceneSubject } from '../map/camera';
import { findPosition, usePlace } from '../map/place';
import { Section } from '../shell/layout';

export function GoTo({ scene }: { scene: OpenScene }): ReactElement {
  const { earth } = usePlace(scene);
  const [error, setError] = useState<string>();
  function go(text: string): void {
    const point = findPosition(text, scene.layer, earth);
    setError(point ? undefined : 'That is not a position in this scene.');
    if (point)
      lookAt(sceneSubject(scene.id), scene.layer, {
        x: point[0] - 32,
        y: point[1] - 32,
        width: 64,
        height: 64,
      });
  }
  return (
    <Section title="Go to">
      <TextInput
        aria-label="Position"
        placeholder={earth ? 'MGRS, latitude longitude, or X Y' : 'x, y'}
        error={error}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && go(currentTarget.value)}
      />
    </Section>
  );
}
