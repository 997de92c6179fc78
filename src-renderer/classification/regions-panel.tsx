import { Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { IconPointer, IconPolygon, IconRectangle, IconTrash } from '@tabler/icons-react';
import { type ReactElement, useMemo } from 'react';
import type { Band } from '#main/shared/band';
import { signatureChart } from '#main/shared/classification/charts';
import { type ClassSignatures, type LandClass, recoloured } from '#main/shared/classification/classification';
import { Chart } from '../charts/chart';
import type { OpenScene } from '../imagery/scenes';
import { ClassField } from '../shell/class-field';
import { ColourField } from '../shell/colour-field';
import { IconButton, Section } from '../shell/layout';
import { NameInput } from '../shell/name-input';
import { useShortcuts } from '../shell/shortcuts';
import { importRegions, renameClass, replaceRegions, useRegions } from './regions';
import { type Preview, useClassify, useRecipe } from './state';

const TOOLS = [
  { tool: null, label: 'Select and reshape', keys: 'Q', icon: IconPointer },
  { tool: 'polygon', label: 'Polygon', keys: 'P', icon: IconPolygon },
  { tool: 'rectangle', label: 'Rectangle', keys: 'R', icon: IconRectangle },
] as const;
const PAIRS_SHOWN = 4;
const SEPARABILITY =
  'The Jeffries–Matusita distance, from 0 to 2. Classes below about 1.8 are often confused.';

function ImportRegions({ sceneId }: { sceneId: number }): ReactElement {
  return (
    <Button variant="default" size="compact-xs" onClick={() => importRegions(sceneId)}>
      From a file…
    </Button>
  );
}

function Signatures({
  signatures,
  classes,
  bands,
}: {
  signatures: ClassSignatures;
  classes: LandClass[];
  bands: Band[];
}): ReactElement {
  const option = useMemo(() => signatureChart(signatures, classes, bands), [signatures, classes, bands]);
  const names = signatures.classes.map(({ name }) => name);
  const pairs = signatures.separability
    .flatMap((row, a) =>
      row.slice(0, a).map((distance, b) => ({ distance, label: `${names[b]} and ${names[a]}` })),
    )
    .sort((a, b) => a.distance - b.distance);
  return (
    <>
      <Section title="Signatures" hint="Each class’s mean, within one standard deviation.">
        <Chart label="Class signatures" option={option} height={170} />
      </Section>
      <Section title="Hardest to tell apart" hint={SEPARABILITY}>
        {pairs.slice(0, PAIRS_SHOWN).map(({ label, distance }) => (
          <Group key={label} justify="space-between" wrap="nowrap" fz={12}>
            <Text inherit truncate>
              {label}
            </Text>
            {distance.toFixed(2)}
          </Group>
        ))}
      </Section>
    </>
  );
}

export function RegionsPanel({ scene, preview }: { scene: OpenScene; preview?: Preview }): ReactElement {
  const { regions, classes } = useRegions(scene.id);
  const state = useClassify();
  const { recipe, change, changeSettings } = useRecipe(scene.id);
  const { leftOut } = recipe.settings;
  const tools = TOOLS.map((about) => ({ ...about, run: () => useClassify.setState({ tool: about.tool }) }));
  useShortcuts(tools.map(({ keys, label, run }) => ({ keys, label, run })));
  return (
    <>
      <Section title="Training regions" action={<ImportRegions sceneId={scene.id} />}>
        <Stack gap={4}>
          <Group gap={6} wrap="nowrap" mb={4}>
            {tools.map(({ tool, label, icon, run }) => (
              <IconButton key={label} label={label} icon={icon} active={state.tool === tool} onClick={run} />
            ))}
            <ClassField
              flex={1}
              aria-label="Class of new regions"
              placeholder="Class of new regions"
              data={classes.map(({ name }) => name)}
              value={state.className}
              onChange={(className) => useClassify.setState({ className })}
            />
          </Group>
          {classes.length < 2 && (
            <Text c="dimmed">
              Name a class, choose a tool, and draw a few separate regions of it. With two classes, the map
              shows a preview.
            </Text>
          )}
          {recoloured(classes, recipe.colours).map(({ name, colour }) => {
            const own = regions.filter(({ className }) => className === name);
            return (
              <Group key={name} gap={6} wrap="nowrap">
                <Checkbox
                  aria-label={`Train on ${name}`}
                  checked={!leftOut.includes(name)}
                  onChange={({ target }) =>
                    changeSettings({
                      leftOut: target.checked
                        ? leftOut.filter((other) => other !== name)
                        : [...leftOut, name],
                    })
                  }
                />
                <NameInput
                  flex={1}
                  aria-label={`Name of ${name}`}
                  leftSection={
                    <ColourField
                      name={name}
                      colour={colour}
                      onChange={(chosen) => change({ colours: { ...recipe.colours, [name]: chosen } })}
                    />
                  }
                  value={name}
                  onCommit={(to) => renameClass(scene.id, name, to)}
                />
                <Text size="xs" c="dimmed" w={26} ta="right" title="Regions">
                  {own.length}
                </Text>
                <IconButton
                  label={`Remove the regions of ${name}`}
                  icon={IconTrash}
                  onClick={() => replaceRegions(scene.id, own, [])}
                />
              </Group>
            );
          })}
        </Stack>
      </Section>
      {preview?.signatures && (
        <Signatures signatures={preview.signatures} classes={preview.classes} bands={scene.layer.bands} />
      )}
    </>
  );
}
