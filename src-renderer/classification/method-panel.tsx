import { Button, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  CLASSIFY_LIMITS,
  type ClassifyMethod,
  DEFAULT_CLASSIFY,
} from '#main/shared/classification/classification';
import { readOddNumber } from '#main/shared/typed-number';
import type { OpenScene } from '../imagery/scenes';
import { BandSelect, bandChoices } from '../map/band-select';
import { choosePath } from '../shell/choose-path';
import { ColourField } from '../shell/colour-field';
import { Section } from '../shell/layout';
import { NumberField, TypedField } from '../shell/typed-field';
import { RuleEditor } from './rule-editor';
import { type Preview, useRecipe } from './state';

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

const COUNT = { isWhole: true, isSaved: true, mayBeEmpty: true } as const;

export function MethodPanel({ scene, preview }: { scene: OpenScene; preview?: Preview }): ReactElement {
  const { recipe, change, changeSettings } = useRecipe(scene.id);
  const { settings, finish, savedModel } = recipe;
  const own = OWN_SETTING[settings.method];

  async function applySaved(): Promise<void> {
    const path = await choosePath({ title: 'Apply a saved model', kind: 'file' });
    if (path) change({ savedModel: path });
  }
  const features = (
    <Section title="Features">
      <Stack gap={6}>
        <BandSelect
          label="Bands and indices"
          layer={scene.layer}
          value={settings.bands}
          onChange={(bands) => changeSettings({ bands })}
        />
        <SimpleGrid cols={2} spacing={6}>
          <NumberField
            {...COUNT}
            label="Principal components"
            placeholder="None"
            value={settings.components}
            min={1}
            max={bandChoices(scene.layer).length}
            onChange={(components) => changeSettings({ components })}
          />
          {own && (
            <NumberField
              {...COUNT}
              label={own[1]}
              placeholder="Automatic"
              value={settings[own[0]]}
              min={own[2]}
              max={CLASSIFY_LIMITS[own[0]]}
              onChange={(value) => changeSettings({ [own[0]]: value ?? DEFAULT_CLASSIFY[own[0]] })}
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
      {preview && (
        <Section title="Colours">
          <Group gap="4px 14px">
            {preview.classes.slice(0, -1).map(({ name, colour }) => (
              <Group key={name} gap={5} fz="xs" wrap="nowrap">
                <ColourField
                  name={name}
                  colour={colour}
                  onChange={(chosen) => change({ colours: { ...recipe.colours, [name]: chosen } })}
                />
                {name}
              </Group>
            ))}
          </Group>
        </Section>
      )}
      <Section title="Finish" hint={FINISH}>
        <SimpleGrid cols={3} spacing={6} style={{ alignItems: 'end' }}>
          <NumberField
            {...COUNT}
            label="Reject below, %"
            value={Math.round(100 * finish.reject)}
            min={0}
            max={100}
            onChange={(value) => change({ finish: { ...finish, reject: (value ?? 0) / 100 } })}
          />
          <TypedField
            label="Majority, px"
            isSaved
            value={finish.majority}
            show={String}
            read={(text) => readOddNumber(text || '1', CLASSIFY_LIMITS.majority)}
            onChange={(majority) => change({ finish: { ...finish, majority } })}
          />
          <NumberField
            {...COUNT}
            label="Sieve, pixels"
            value={finish.sieve}
            min={1}
            max={CLASSIFY_LIMITS.sieve}
            onChange={(value) => change({ finish: { ...finish, sieve: value ?? 1 } })}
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
            <bdi>{savedModel}</bdi>
          </Text>
        </Group>
      </Section>
    </>
  );
}
