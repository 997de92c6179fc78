import { Button, Group, MultiSelect, NumberInput, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  CLASSIFY_LIMITS,
  type ClassifyMethod,
  DEFAULT_CLASSIFY,
} from '#main/shared/classification/classification';
import type { OpenScene } from '../imagery/scenes';
import { bandChoices } from '../map/band-choices';
import { choosePath } from '../shell/choose-path';
import { Section } from '../shell/layout';
import { RuleEditor } from './rule-editor';
import { changeRecipe, changeSettings, type Preview, useRecipe } from './state';

const OWN_SETTING: Partial<
  Record<ClassifyMethod, ['trees' | 'hidden' | 'clusters' | 'segment', string, number]>
> = {
  forest: ['trees', 'Trees', 1],
  ann: ['hidden', 'Hidden units', 1],
  isodata: ['clusters', 'Clusters', 2],
  objects: ['segment', 'Object side, px', 2],
};
const FINISH =
  'Pixels less confident than the threshold stay unclassified. The majority filter smooths edges, and the sieve merges small patches into their neighbours.';

interface CountProps {
  label: string;
  value: number | null;
  range: [number, number];
  placeholder?: string;
  onCommit(value: number | null): void;
}

/** A whole number that takes effect on Enter or on leaving the field, since each change trains again. */
function Count({ value, range: [min, max], onCommit, ...input }: CountProps): ReactElement {
  return (
    <NumberInput
      {...input}
      key={value}
      allowDecimal={false}
      allowNegative={false}
      hideControls
      defaultValue={value ?? ''}
      onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
      onBlur={({ target }) =>
        onCommit(target.value ? Math.min(max, Math.max(min, Number(target.value))) : null)
      }
    />
  );
}

export function MethodPanel({ scene, preview }: { scene: OpenScene; preview?: Preview }): ReactElement {
  const recipe = useRecipe();
  const { settings, finish, savedModel } = recipe;
  const own = OWN_SETTING[settings.method];
  const choices = bandChoices(scene.layer);
  async function applySaved(): Promise<void> {
    const path = await choosePath({ title: 'Apply a saved model', kind: 'file' });
    if (path) changeRecipe({ savedModel: path });
  }
  const features = (
    <Section title="Features">
      <Stack gap={6}>
        <MultiSelect
          label="Bands and indices"
          placeholder={settings.bands ? undefined : 'All bands'}
          data={choices}
          searchable
          limit={60}
          value={settings.bands ?? []}
          onChange={(names) => changeSettings(recipe, { bands: names.length ? names : null })}
        />
        <SimpleGrid cols={2} spacing={6}>
          <Count
            label="Principal components"
            placeholder="None"
            value={settings.components}
            range={[1, choices.length]}
            onCommit={(components) => changeSettings(recipe, { components })}
          />
          {own && (
            <Count
              label={own[1]}
              placeholder="Automatic"
              value={settings[own[0]]}
              range={[own[2], CLASSIFY_LIMITS[own[0]]]}
              onCommit={(value) => changeSettings(recipe, { [own[0]]: value ?? DEFAULT_CLASSIFY[own[0]] })}
            />
          )}
        </SimpleGrid>
      </Stack>
    </Section>
  );
  return (
    <>
      {!savedModel &&
        (settings.method === 'rules' ? (
          <RuleEditor scene={scene} shares={preview?.ruleShares ?? null} />
        ) : (
          features
        ))}
      <Section title="Finish" hint={FINISH}>
        <SimpleGrid cols={3} spacing={6}>
          <Count
            label="Reject below, %"
            value={Math.round(100 * finish.reject)}
            range={[0, 100]}
            onCommit={(value) => changeRecipe({ finish: { ...finish, reject: (value ?? 0) / 100 } })}
          />
          <Count
            label="Majority, px"
            value={finish.majority}
            range={[1, CLASSIFY_LIMITS.majority]}
            onCommit={(value) => changeRecipe({ finish: { ...finish, majority: (value ?? 1) | 1 } })}
          />
          <Count
            label="Sieve, pixels"
            value={finish.sieve}
            range={[1, CLASSIFY_LIMITS.sieve]}
            onCommit={(value) => changeRecipe({ finish: { ...finish, sieve: value ?? 1 } })}
          />
        </SimpleGrid>
      </Section>
      <Section
        title="Saved model"
        hint="A model finds its bands by name, so it applies to any flight that has them."
      >
        <Group gap={6} wrap="nowrap">
          <Button variant="default" flex="none" onClick={applySaved}>
            Apply a model…
          </Button>
          <Text size="xs" c="dimmed" truncate="start">
            {savedModel}
          </Text>
        </Group>
      </Section>
    </>
  );
}
