import { Button, Group, Stack, Text, TextInput, UnstyledButton } from '@mantine/core';
import { IconDownload, IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import type { Formula } from '#main/shared/imagery/formula';
import { bandKey, showPicture } from '../map/display';
import { act, engine, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { IconButton, Section } from '../shell/layout';
import { edit } from '../shell/undo';
import { toolsApi } from './api';
import type { OpenScene } from './scenes';

const api = engine.formulas;
const HINT =
  'Use band names with + - * / ^, comparisons, and, or, not, and abs, sqrt, log, exp, min, max, if. at(842) is the band nearest to a wavelength, and celsius(lwir) a temperature.';

export function BandMaths({ scene }: { scene: OpenScene }): ReactElement {
  const { data: formulas = [] } = useQuery({ queryKey: ['formulas'], queryFn: () => json(api.$get()) });
  const [draft, setDraft] = useState<Formula>({ name: '', expression: '' });
  const [fault, setFault] = useState('');
  const bands = scene.layer.bands.map(({ name }) => name);
  const change = (list: Formula[]): Promise<unknown> =>
    edit(() => api.$put({ json: { from: formulas, to: list } }));

  async function save({ name }: Formula): Promise<void> {
    const path = await choosePath({
      title: `Save ${name}`,
      kind: 'new',
      extensions: ['tif'],
      name: `${name.replace(/[^\p{L}\p{N}]+/gu, '_')}.tif`,
    });
    if (path) await act(() => toolsApi.formula.$post({ param: { id: `${scene.id}` }, json: { name, path } }));
  }

  async function add(): Promise<void> {
    setFault('');
    const formula = { ...draft, name: draft.name.trim() || draft.expression.trim().slice(0, 40) };
    const at = formulas.findIndex(({ name }) => name === formula.name);
    try {
      if (at < 0 && bands.includes(formula.name))
        throw new Error(`The scene already has a band called ${formula.name}.`);
      await api.scenes[':id'].check.$post({ param: { id: `${scene.id}` }, json: formula });
    } catch (error) {
      return setFault((error as Error).message);
    }
    await change(at < 0 ? [...formulas, formula] : formulas.with(at, formula));
    setDraft({ name: '', expression: '' });
    showPicture(bandKey(formula.name));
  }

  return (
    <Section title="Band maths" hint={HINT}>
      <Stack
        gap={6}
        component="form"
        onSubmit={(event) => {
          event.preventDefault();
          void add();
        }}
      >
        <TextInput
          aria-label="Formula"
          placeholder="(nir - red) / (nir + red)"
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          error={fault}
          value={draft.expression}
          onChange={({ target }) => {
            setFault('');
            setDraft({ ...draft, expression: target.value });
          }}
        />
        <Group gap={6} wrap="nowrap">
          <TextInput
            flex={1}
            aria-label="Name of the layer"
            placeholder="Name"
            value={draft.name}
            onChange={({ target }) => setDraft({ ...draft, name: target.value })}
          />
          <Button type="submit" disabled={!draft.expression.trim()}>
            Add layer
          </Button>
        </Group>
        {formulas.map((formula, at) => (
          <Group key={formula.name} gap={4} wrap="nowrap">
            <UnstyledButton
              className="row"
              miw={0}
              onClick={() => {
                setDraft(formula);
                showPicture(bandKey(formula.name));
              }}
            >
              <Text inherit fw={600} truncate maw="45%" flex="none">
                {formula.name}
              </Text>
              <Text inherit c="dimmed" truncate>
                {bands.includes(formula.name) ? formula.expression : 'needs bands that this scene lacks'}
              </Text>
            </UnstyledButton>
            <IconButton
              label={`Save ${formula.name} as a GeoTIFF`}
              icon={IconDownload}
              disabled={!bands.includes(formula.name)}
              onClick={() => save(formula)}
            />
            <IconButton
              label={`Remove ${formula.name}`}
              icon={IconTrash}
              onClick={() => change(formulas.toSpliced(at, 1))}
            />
          </Group>
        ))}
      </Stack>
    </Section>
  );
}
