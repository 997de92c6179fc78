import { Loader, Select, Tabs } from '@mantine/core';
import { type ReactElement, useCallback, useEffect, useMemo } from 'react';
import type { Outline } from '#main/shared/target';
import type { ViewProps } from '../imagery/view-props';
import { useDrawing, useVertexEditing } from '../map/drawing';
import { itemAt, outlineLayers } from '../map/outline-layers';
import { PictureControls } from '../map/picture-controls';
import { SceneMap } from '../map/scene-map';
import { Warnings, Workspace } from '../shell/layout';
import { useShortcuts } from '../shell/shortcuts';
import { AccuracyPanel } from './accuracy-panel';
import { useClassOverlay } from './class-overlay';
import { MapSection } from './map-section';
import { MethodPanel } from './method-panel';
import { replaceRegions, useRegions } from './regions';
import { RegionsPanel } from './regions-panel';
import { leaveScene, OVERLAYS, useClassify, useClassMap, usePreview, useRecipe } from './state';

const TABS = ['Regions', 'Method', 'Accuracy'] as const;

export function ClassView({ scene, controls }: ViewProps): ReactElement {
  const { tab, overlay, tool, className, regionId } = useClassify();
  const { regions, classes } = useRegions(scene.id);
  const chosen = useRecipe(scene.id).recipe.colours;
  const preview = usePreview(scene);
  const map = useClassMap(scene.id);
  const shown = useClassOverlay(preview.data, map);
  useEffect(() => leaveScene, []);
  const isEditing = tab === 'Regions';
  const selected = isEditing ? regions.find(({ id }) => id === regionId) : undefined;

  const add = useCallback(
    (outline: Outline) => {
      // The field then shows the name, so that the next region joins the same class.
      const name = className.trim() || `class ${classes.length + 1}`;
      useClassify.setState({ className: name });
      void replaceRegions(scene.id, [], [{ className: name, outline }]);
    },
    [scene.id, className, classes.length],
  );
  const reshape = useCallback(
    (outline: Outline) => void (selected && replaceRegions(scene.id, [selected], [{ ...selected, outline }])),
    [scene.id, selected],
  );
  const drawing = useDrawing(isEditing ? tool : null, add);
  const handles = useVertexEditing(tool ? undefined : selected?.outline, reshape);
  const outlines = useMemo(() => {
    const colours = new Map([
      ...classes.map(({ name, colour }) => [name, colour] as const),
      ...Object.entries(chosen),
    ]);
    return outlineLayers(
      'regions',
      regions.map((region) => ({
        ...region,
        colour: colours.get(region.className) ?? '#ffffff',
        selected: region === selected,
      })),
    );
  }, [regions, classes, selected, chosen]);
  useShortcuts([
    {
      keys: 'O',
      label: 'Classes on or off',
      run: () => useClassify.setState({ overlay: overlay === 'None' ? 'Classes' : 'None' }),
    },
    ...(selected
      ? [
          {
            keys: 'Delete',
            label: 'Delete the region',
            run: () => void replaceRegions(scene.id, [selected], []),
          },
        ]
      : []),
  ]);

  const panel = (
    <>
      <MapSection scene={scene} preview={preview.data} map={map} />
      <Warnings warnings={preview.error ? [preview.error.message] : (preview.data?.warnings ?? [])} />
      <Tabs
        value={tab}
        keepMounted={false}
        onChange={(name) => useClassify.setState({ tab: name as typeof tab })}
      >
        <Tabs.List grow>
          {TABS.map((name) => (
            <Tabs.Tab key={name} value={name}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="Regions">
          <RegionsPanel scene={scene} preview={preview.data} />
        </Tabs.Panel>
        <Tabs.Panel value="Method">
          <MethodPanel scene={scene} preview={preview.data} />
        </Tabs.Panel>
        <Tabs.Panel value="Accuracy">
          <AccuracyPanel sceneId={scene.id} preview={preview.data} map={map} />
        </Tabs.Panel>
      </Tabs>
    </>
  );
  const toolbar = (
    <>
      {controls}
      <PictureControls layer={scene.layer} />
      <Select
        aria-label="Overlay"
        ml="auto"
        w={120}
        data={OVERLAYS}
        value={overlay}
        onChange={(name) => useClassify.setState({ overlay: name as typeof overlay, cell: null })}
      />
      <Loader
        size="xs"
        role="status"
        aria-label="Training"
        style={{ visibility: preview.isFetching ? 'visible' : 'hidden' }}
      />
    </>
  );
  return (
    <Workspace toolbar={toolbar} right={panel}>
      <SceneMap
        scene={scene}
        layers={[...shown.layers, ...(overlay === 'Errors' ? [] : outlines), ...drawing.layers, ...handles]}
        legends={shown.legend}
        onClick={(point) => useClassify.setState({ regionId: itemAt(regions, point)?.id ?? null })}
        {...(isEditing && tool && drawing.input)}
      />
    </Workspace>
  );
}
