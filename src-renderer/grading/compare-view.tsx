import { Group, MultiSelect, Select, Stack, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { type Background, MOST_COMPARED } from '#main/shared/grading/comparison';
import { boundsOf, boxOutline } from '#main/shared/outline';
import type { Point } from '#main/shared/target';
import { growWindow, intersect, wholeWindow } from '#main/shared/window';
import { useClassMap } from '../classification/state';
import type { ViewProps } from '../imagery/view-props';
import { belowOutline, outlineLayers } from '../map/outline-layers';
import { PictureControls } from '../map/picture-controls';
import { SceneMap } from '../map/scene-map';
import { json } from '../shell/api';
import { IconButton, Loaded, Section, Workspace } from '../shell/layout';
import { NameInput } from '../shell/name-input';
import { NumberField } from '../shell/typed-field';
import { edit } from '../shell/undo';
import { Rankings } from './rankings';
import { comparisonApi } from './state';

const api = comparisonApi.scenes[':id'];
/** A class is sampled this far around the first target, px. */
const CLASS_REACH = 400;
const HINT =
  'The grade that each target would earn on each background, beside the paper’s relative comparison.';

export function CompareView({ scene, controls }: ViewProps): ReactElement {
  const param = { id: `${scene.id}` };
  const { data: backgrounds = [] } = useQuery({
    queryKey: ['backgrounds', param],
    queryFn: () => json(api.backgrounds.$get({ param })),
  });
  const [side, setSide] = useState(40);
  const [picked, setPicked] = useState<Record<number, number[]>>({});
  const all = scene.targets.map((target, index) => ({
    ...target,
    name: `${index + 1}. ${target.className}`,
  }));
  const targets = all.filter(({ id }, index) => picked[scene.id]?.includes(id) ?? index < MOST_COMPARED);
  const targetIds = targets.map(({ id }) => id);
  const isReady = targets.length > 0 && backgrounds.length > 0;
  const comparison = useQuery({
    queryKey: ['comparison', param, targetIds, backgrounds],
    queryFn: () => json(api.$post({ param, json: { targetIds } })),
    enabled: isReady,
  });

  const change = (list: Background[]): Promise<unknown> =>
    edit(() => api.backgrounds.$put({ param, json: { from: backgrounds, to: list } }));
  function addAt([x, y]: Point): void {
    const box = { x: Math.round(x - side / 2), y: Math.round(y - side / 2), width: side, height: side };
    const free = Array.from({ length: MOST_COMPARED }, (_, at) => `Ground ${at + 1}`).find((name) =>
      backgrounds.every((other) => other.name !== name),
    );
    if (free && x >= 0 && y >= 0 && x < scene.layer.width && y < scene.layer.height)
      void change([...backgrounds, { name: free, outline: boxOutline(box) }]);
  }
  const landClasses = (useClassMap(scene.id)?.areas.slice(0, -1) ?? []).filter(
    ({ name, pixels }) => pixels > 0 && backgrounds.every((other) => other.name !== name),
  );
  function addClass(name: string): void {
    const around = intersect(growWindow(boundsOf(targets[0].outline), CLASS_REACH), wholeWindow(scene.layer));
    void change([...backgrounds, { name, landClass: name, outline: boxOutline(around) }]);
  }

  const drawn = [
    ...targets.map((target) => ({ ...target, colour: '#e69f00' })),
    ...backgrounds
      .filter(({ landClass }) => !landClass)
      .map((background) => ({ ...background, colour: '#56b4e9' })),
  ];
  const panel = (
    <>
      <Section title="Targets and backgrounds">
        <Stack gap={4}>
          <MultiSelect
            aria-label="Targets to compare"
            data={all.map(({ id, name }) => ({ value: `${id}`, label: name }))}
            limit={100}
            searchable
            maxValues={MOST_COMPARED}
            value={targetIds.map(String)}
            onChange={(ids) => setPicked({ ...picked, [scene.id]: ids.map(Number) })}
          />
          {backgrounds.map((background, at) => (
            <Group key={background.name} gap={4} wrap="nowrap">
              <NameInput
                flex={1}
                aria-label={`Name of ${background.name}`}
                value={background.name}
                onCommit={(name) => change(backgrounds.with(at, { ...background, name }))}
              />
              <IconButton
                label={`Remove ${background.name}`}
                icon={IconTrash}
                onClick={() => change(backgrounds.toSpliced(at, 1))}
              />
            </Group>
          ))}
          {landClasses.length > 0 && targets.length > 0 && (
            <Select
              aria-label="Add a class as a background"
              placeholder="Add a class as a background"
              data={landClasses.map(({ name }) => name)}
              value={null}
              onChange={(name) => name && addClass(name)}
            />
          )}
          <Group gap={6} wrap="nowrap">
            <Text size="xs" c="dimmed" flex={1}>
              Click the map to mark a background of this size.
            </Text>
            <NumberField
              aria-label="Size of a background"
              w={84}
              min={3}
              max={1024}
              isWhole
              rightSection={<Text size="xs">px</Text>}
              value={side}
              onChange={setSide}
            />
          </Group>
        </Stack>
      </Section>
      <Section title="Ranking" hint={HINT}>
        {isReady ? (
          <Loaded query={comparison}>{(result) => <Rankings comparison={result} />}</Loaded>
        ) : (
          <Text c="dimmed">Choose a target and mark at least one background.</Text>
        )}
      </Section>
    </>
  );
  return (
    <Workspace
      toolbar={
        <>
          {controls}
          <PictureControls layer={scene.layer} />
        </>
      }
      right={panel}
    >
      <SceneMap
        scene={scene}
        cursor="copy"
        layers={outlineLayers('regions', drawn)}
        labels={drawn.map(({ name, outline }) => ({ key: name, at: belowOutline(outline), content: name }))}
        onClick={addAt}
      />
    </Workspace>
  );
}
