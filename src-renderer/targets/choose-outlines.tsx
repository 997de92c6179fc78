import { Button, Checkbox, Group, Modal, Select, Stack } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { create } from 'zustand';
import type { OutlineChoice, OutlineOptions } from '#main/shared/targets/outline-file';
import { counted } from '#main/shared/wording';
import { act, engine, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';

interface Asked extends OutlineOptions {
  answer(choice: OutlineChoice | null): void;
}

const useAsked = create<{ asked: Asked | null }>(() => ({ asked: null }));

/** Asks for a file of outlines, and then for its layers and attribute if it leaves any doubt. Null if the user cancels. */
export async function chooseOutlines(
  sceneId: number,
  title: string,
): Promise<(OutlineChoice & { path: string }) | null> {
  const path = await choosePath({ title, kind: 'file' });
  if (!path) return null;
  const options = await act(() =>
    json(engine.targets[':id'].options.$post({ param: { id: String(sceneId) }, json: { path } })),
  );
  if (!options) return null;
  if (options.isSure) return { path };
  const choice = await new Promise<OutlineChoice | null>((answer) =>
    useAsked.setState({ asked: { ...options, answer } }),
  );
  return choice && { ...choice, path };
}

function Chooser({ layers, suggested, answer }: Asked): ReactElement {
  const [chosen, setChosen] = useState(suggested.layers ?? []);
  const [wanted, setWanted] = useState(suggested.field);
  const fields = new Map(
    layers
      .filter(({ name }) => chosen.includes(name))
      .flatMap((layer) => layer.fields.map(({ name, example }) => [name, example])),
  );
  const field = wanted !== undefined && fields.has(wanted) ? wanted : undefined;
  const finish = (choice: OutlineChoice | null): void => {
    useAsked.setState({ asked: null });
    answer(choice);
  };
  return (
    <Modal opened onClose={() => finish(null)} title="Choose what to import">
      <Stack gap="md">
        {layers.length > 1 && (
          <Checkbox.Group label="Layers" value={chosen} onChange={setChosen}>
            <Stack gap={6} mt={6}>
              {layers.map(({ name, featureCount }) => (
                <Checkbox key={name} value={name} label={`${name} (${counted(featureCount, 'outline')})`} />
              ))}
            </Stack>
          </Checkbox.Group>
        )}
        <Select
          label="Attribute that holds the class"
          placeholder={fields.size ? 'Choose one' : 'There is none'}
          data={[...fields].map(([name, example]) => ({
            value: name,
            label: `${name}, such as “${example}”`,
          }))}
          value={field ?? null}
          allowDeselect={false}
          onChange={(name) => setWanted(name ?? undefined)}
        />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={() => finish(null)}>
            Cancel
          </Button>
          <Button disabled={chosen.length === 0} onClick={() => finish({ layers: chosen, field })}>
            Import
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

export function OutlineChooser(): ReactElement | null {
  const { asked } = useAsked();
  return asked && <Chooser {...asked} />;
}
