import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconTrash } from '@tabler/icons-react';
import { type ReactElement, useState } from 'react';
import { formatShare, type Rule } from '#main/shared/classification/classification';
import { areaOf } from '#main/shared/window';
import { significant } from '#main/shared/wording';
import type { OpenScene } from '../imagery/scenes';
import { IconButton, Section } from '../shell/layout';
import { NameInput } from '../shell/name-input';
import { useRecipe } from './state';

const HINT =
  'A pixel takes the class of the first rule that holds. Conditions are band maths, and may use indices, celsius(lwir), and pc1, pc2 … Areas of a large scene are estimated from a sample.';
const BLANK: Rule = { className: '', condition: '' };

export function RuleEditor({
  scene: { id, layer },
  shares,
}: {
  scene: OpenScene;
  shares: number[] | null;
}): ReactElement {
  const { recipe, changeSettings } = useRecipe(id);
  const { rules } = recipe.settings;
  const [draft, setDraft] = useState(BLANK);
  const change = (list: Rule[]): Promise<unknown> => changeSettings({ rules: list });
  const swap = (at: number): unknown => change(rules.toSpliced(at, 2, rules[at + 1], rules[at]));
  const describeArea = (share?: number): string =>
    share === undefined
      ? ''
      : [formatShare(share), layer.gsd && `${significant((share * areaOf(layer) * layer.gsd ** 2) / 1e4)} ha`]
          .filter(Boolean)
          .join(' · ');
  return (
    <Section title="Rules, in order" hint={HINT}>
      <Stack gap={10}>
        {rules.map((rule, at) => (
          <Stack key={at} gap={4} data-testid="rule">
            <Group gap={4} wrap="nowrap">
              <NameInput
                w={92}
                aria-label={`Class of rule ${at + 1}`}
                value={rule.className}
                onCommit={(className) => change(rules.with(at, { ...rule, className }))}
              />
              <Text fz={11} lh={1.2} c="dimmed" flex={1} ta="right">
                {describeArea(shares?.[at])}
              </Text>
              <IconButton
                label={`Move rule ${at + 1} up`}
                icon={IconArrowUp}
                disabled={at === 0}
                onClick={() => swap(at - 1)}
              />
              <IconButton
                label={`Move rule ${at + 1} down`}
                icon={IconArrowDown}
                disabled={at === rules.length - 1}
                onClick={() => swap(at)}
              />
              <IconButton
                label={`Remove rule ${at + 1}`}
                icon={IconTrash}
                onClick={() => change(rules.toSpliced(at, 1))}
              />
            </Group>
            <NameInput
              aria-label={`Condition of rule ${at + 1}`}
              value={rule.condition}
              onCommit={(condition) => change(rules.with(at, { ...rule, condition }))}
            />
          </Stack>
        ))}
        {shares && (
          <Text size="xs" c="dimmed">
            Left unclassified: {describeArea(shares.at(-1))}
          </Text>
        )}
        <Group
          gap={4}
          wrap="nowrap"
          component="form"
          onSubmit={(event) => {
            event.preventDefault();
            void change([...rules, draft]);
            setDraft(BLANK);
          }}
        >
          <TextInput
            w={92}
            aria-label="Class of the new rule"
            placeholder="Class"
            value={draft.className}
            onChange={({ target }) => setDraft({ ...draft, className: target.value })}
          />
          <TextInput
            flex={1}
            aria-label="Condition of the new rule"
            placeholder="ndvi > 0.6"
            value={draft.condition}
            onChange={({ target }) => setDraft({ ...draft, condition: target.value })}
          />
          <Button type="submit" disabled={!draft.className.trim() || !draft.condition.trim()}>
            Add
          </Button>
        </Group>
      </Stack>
    </Section>
  );
}
