import { Button, Group, Menu, Select, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  CLASSIFY_METHODS,
  type ClassifyMethod,
  formatKappa,
  formatShare,
} from '#main/shared/classification/classification';
import { type OpenScene, shortName } from '../imagery/scenes';
import { act } from '../shell/api';
import { choicesOf } from '../shell/choices';
import { choosePath } from '../shell/choose-path';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { ifTypingIsSound } from '../shell/typed-field';
import { type ClassMap, type Preview, sceneApi, useIsReady, useRecipe } from './state';

export const METHOD_CHOICES = choicesOf(CLASSIFY_METHODS);
const EXPORTS = [
  ['map', 'Class map, GeoTIFF', 'classes.tif'],
  ['confidence', 'Confidence, GeoTIFF', 'confidence.tif'],
  ['areas', 'Areas, CSV', 'areas.csv'],
  ['model', 'Model, for another flight', 'classifier.model'],
] as const;

export function MapSection({
  scene,
  preview,
  map,
}: {
  scene: OpenScene;
  preview?: Preview;
  map?: ClassMap;
}): ReactElement {
  const { recipe, current, change } = useRecipe(scene.id);
  const running = useRunningJob('classify');
  const isReady = useIsReady(scene.id);
  const param = { id: `${scene.id}` };
  const isMapped = preview !== undefined && map?.inputs === preview.inputs;
  const accuracy = preview?.test?.accuracy;

  async function save([what, title, ending]: (typeof EXPORTS)[number]): Promise<void> {
    const path = await choosePath({
      title,
      kind: 'new',
      name: `${shortName(scene.name)}_${ending}`,
      extensions: ending.split('.').slice(1),
    });
    if (path) await act(() => sceneApi.export.$post({ param, json: { what, path } }));
  }

  const picker = (
    <Select
      aria-label="Method"
      w={180}
      data={METHOD_CHOICES}
      maxDropdownHeight={400}
      placeholder="Saved model"
      value={recipe.savedModel ? null : recipe.settings.method}
      onChange={(method) =>
        change({ savedModel: null, settings: { ...recipe.settings, method: method as ClassifyMethod } })
      }
    />
  );
  return (
    <Section title="Classifier" action={picker}>
      <Stack gap={6}>
        <Text size="xs" c="dimmed" data-testid="headline">
          {accuracy ? (
            <>
              Overall accuracy {formatShare(accuracy.overall)}, kappa {formatKappa(accuracy.kappa)}
              {recipe.savedModel && ', which flatters if the saved model learned from these regions'}
            </>
          ) : !preview ? (
            'No accuracy yet.'
          ) : (
            'Accuracy needs two regions of a class: one to learn from, one to test on.'
          )}
        </Text>
        {running ? (
          <JobProgress job={running} />
        ) : (
          <Group gap={6} wrap="nowrap">
            <Button
              flex={1}
              px={6}
              disabled={!isReady}
              variant={isMapped ? 'default' : 'filled'}
              onClick={() => ifTypingIsSound(() => act(() => sceneApi.run.$post({ param, json: current() })))}
            >
              {isMapped ? `Mapped in ${map.seconds.toFixed(1)} s. Map again` : 'Classify the scene'}
            </Button>
            <Menu position="bottom-end" shadow="md">
              <Menu.Target>
                <Button variant="default" disabled={!isMapped}>
                  Save…
                </Button>
              </Menu.Target>
              <Menu.Dropdown>
                {EXPORTS.map((choice) => (
                  <Menu.Item key={choice[0]} onClick={() => save(choice)}>
                    {choice[1]}
                  </Menu.Item>
                ))}
              </Menu.Dropdown>
            </Menu>
          </Group>
        )}
      </Stack>
    </Section>
  );
}
