import { Button, Checkbox, Group } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { act } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { Section } from '../shell/layout';
import { ifTypingIsSound, NumberField } from '../shell/typed-field';
import { toolsApi } from './api';
import { type OpenScene, shortName } from './scenes';

const HINT =
  'Writes each window that holds a marked target as a capture with its labels, in a new folder that can be imported or trained on.';

export function CutTool({ scene }: { scene: OpenScene }): ReactElement {
  const [settings, setSettings] = useState({ side: 512, stride: 256, rotate: false });
  async function cut(): Promise<void> {
    const path = await choosePath({
      title: 'A new folder for the captures',
      kind: 'new',
      name: `${shortName(scene.name)} captures`,
    });
    if (path)
      await act(() => toolsApi.cut.$post({ param: { id: `${scene.id}` }, json: { ...settings, path } }));
  }
  return (
    <Section title="Cut into captures" hint={HINT}>
      <Group grow gap={6}>
        {(['side', 'stride'] as const).map((name) => (
          <NumberField
            key={name}
            label={name === 'side' ? 'Side, px' : 'Step, px'}
            min={name === 'side' ? 16 : 1}
            max={4096}
            isWhole
            value={settings[name]}
            onChange={(value) => setSettings({ ...settings, [name]: value })}
          />
        ))}
      </Group>
      <Group justify="space-between" mt={8}>
        <Checkbox
          label="Also turned by 45°"
          checked={settings.rotate}
          onChange={({ target }) => setSettings({ ...settings, rotate: target.checked })}
        />
        <Button variant="default" disabled={scene.targets.length === 0} onClick={() => ifTypingIsSound(cut)}>
          Cut…
        </Button>
      </Group>
    </Section>
  );
}
