import { Button, Group, Menu, Slider, Stack, Text } from '@mantine/core';
import {
  type Icon,
  IconPointer,
  IconPolygon,
  IconRectangle,
  IconRuler2,
  IconWand,
} from '@tabler/icons-react';
import { type ReactElement, useCallback, useMemo } from 'react';
import { labelAmong } from '#main/shared/band-names';
import { mgrsOf } from '#main/shared/mgrs';
import { centreOf } from '#main/shared/outline';
import type { Outline, Target } from '#main/shared/target';
import { formatTvi } from '#main/shared/wording';
import { type OpenScene, shortName } from '../imagery/scenes';
import { useDrawing, useVertexEditing } from '../map/drawing';
import { describePath, positionsOf, usePlace } from '../map/place';
import { act, json } from '../shell/api';
import { ClassField } from '../shell/class-field';
import { IconButton, Section } from '../shell/layout';
import { NameInput } from '../shell/name-input';
import { saveFile } from '../shell/save-file';
import { createProjectStore, useSelection } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { useRanking } from '../visibility/shown-pictures';
import { type MapAddition, useAddToMap } from '../visibility/tabs';
import { TargetList } from '../visibility/target-list';
import { useClasses } from './classes';
import { addTarget, changeTarget, deleteTarget, exportLabelRaster, importTargets, targetsApi } from './edits';
import { GoTo } from './go-to';

type Tool = 'select' | 'polygon' | 'rectangle' | 'grow' | 'path';

const TOOLS: Record<Tool, { label: string; keys: string; icon: Icon; help: string }> = {
  select: {
    label: 'Select and reshape',
    keys: 'Q',
    icon: IconPointer,
    help: 'Click a target, then drag its handles. Alt-click removes a corner.',
  },
  polygon: {
    label: 'Polygon',
    keys: 'P',
    icon: IconPolygon,
    help: 'Click each corner, then the first one again.',
  },
  rectangle: {
    label: 'Rectangle',
    keys: 'R',
    icon: IconRectangle,
    help: 'Drag, or click two opposite corners.',
  },
  grow: {
    label: 'Grow from a click',
    keys: 'W',
    icon: IconWand,
    help: 'Click a target. The slider sets how unlike that pixel the rest may be.',
  },
  path: { label: 'Measure', keys: 'M', icon: IconRuler2, help: 'Click along a line, or round an area.' },
};
const FORMATS = [
  ['geojson', 'GeoJSON'],
  ['kml', 'KML'],
  ['zip', 'Shapefile, zipped'],
  ['gpkg', 'GeoPackage'],
] as const;

/** The analyst marks one kind of thing in scene after scene, so these outlast the scene and the tab. */
const useMarking = createProjectStore({ tool: 'select' as Tool, className: 'target', tolerance: 0.8 });

function SelectedTarget({ scene, target }: { scene: OpenScene; target: Target }): ReactElement {
  const { values, order, target: measured } = useRanking(scene);
  const remove = (): unknown => deleteTarget(target);
  useShortcuts([{ keys: 'Delete', label: 'Delete the target', run: remove }]);
  return (
    <Section
      title="Selected target"
      action={
        <Button variant="default" size="compact-xs" onClick={remove}>
          Delete
        </Button>
      }
    >
      <Stack gap={6}>
        <Text data-testid="target-tvi">
          {measured
            ? `TVI: ${order
                .slice(0, 3)
                .map((band) => `${labelAmong(scene.layer.bands, band)} ${formatTvi(values[band])}`)
                .join(' · ')}`
            : 'Measuring…'}
        </Text>
        <Text size="xs" c="dimmed">
          {positionsOf(scene.layer, usePlace(scene).earth, centreOf(target.outline)).slice(1).join(' · ')}
        </Text>
        <NameInput
          label="Class"
          value={target.className}
          onCommit={(className) => changeTarget(target, { className })}
        />
        <NameInput
          label="Note"
          mayBeEmpty
          value={target.note}
          onCommit={(note) => changeTarget(target, { note })}
        />
      </Stack>
    </Section>
  );
}

function Exchange({ scene: { id, name, targets } }: { scene: OpenScene }): ReactElement {
  const save = (format: (typeof FORMATS)[number][0]): unknown =>
    saveFile(
      `${shortName(name)} targets.${format}`,
      targetsApi.export.$post({ param: { id: String(id) }, json: { format } }),
    );
  return (
    <Group gap={6} wrap="nowrap">
      <Button variant="default" size="compact-xs" onClick={() => importTargets(id)}>
        From a file…
      </Button>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <Button variant="default" size="compact-xs" disabled={targets.length === 0}>
            Save as
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {FORMATS.map(([format, label]) => (
            <Menu.Item key={format} onClick={() => save(format)}>
              {label}
            </Menu.Item>
          ))}
          <Menu.Item onClick={() => exportLabelRaster(id, shortName(name))}>Label raster…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}

function Marking({ scene }: { scene: OpenScene }): ReactElement {
  const { tool, className, tolerance } = useMarking();
  const { id, layer } = scene;
  const { earth } = usePlace(scene);
  const targetId = useSelection((selection) => selection.targetId);
  const target = scene.targets.find((one) => one.id === targetId);
  const add = useCallback(
    (outline: Outline) => void addTarget(id, { className: className.trim() || 'target', outline }),
    [id, className],
  );
  const reshape = useCallback(
    (outline: Outline) => void (target && changeTarget(target, { outline })),
    [target],
  );
  const drawing = useDrawing(tool === 'select' || tool === 'grow' ? null : tool, add);
  const handles = useVertexEditing(tool === 'select' ? target?.outline : undefined, reshape);
  useAddToMap(
    useMemo((): MapAddition => {
      if (tool === 'select') return { layers: handles };
      if (tool !== 'grow') return { layers: drawing.layers, ...drawing.input };
      return {
        cursor: 'cell',
        hasTool: true,
        onClick: (point) =>
          void act(async () =>
            add(await json(targetsApi.grow.$post({ param: { id: String(id) }, json: { point, tolerance } }))),
          ),
      };
    }, [tool, handles, drawing, add, id, tolerance]),
  );
  const tools = Object.entries(TOOLS).map(([name, about]) => ({
    ...about,
    name,
    run: () => useMarking.setState({ tool: name as Tool }),
  }));
  useShortcuts(tools.map(({ keys, label, run }) => ({ keys, label, run })));
  return (
    <>
      <Section title="Draw">
        <Stack gap={8}>
          <Group gap={6}>
            {tools.map(({ name, label, icon, run }) => (
              <IconButton key={name} label={label} icon={icon} active={tool === name} onClick={run} />
            ))}
          </Group>
          <Text size="xs" c="dimmed">
            {TOOLS[tool].help}
            {tool !== 'select' &&
              ' By keyboard, Shift and an arrow moves the map, and Space clicks its middle.'}
          </Text>
          {tool === 'grow' && (
            <Slider
              thumbLabel="Tolerance"
              min={0.1}
              max={3}
              step={0.1}
              value={tolerance}
              onChange={(value) => useMarking.setState({ tolerance: value })}
            />
          )}
          {drawing.points.length > 1 && tool === 'path' && (
            <Text fw={600} data-testid="measurement">
              {describePath(drawing.points, layer, earth)}
            </Text>
          )}
          <ClassField
            label="Class of new targets"
            data={useClasses().classes.map(({ name }) => name)}
            value={className}
            onChange={(name) => useMarking.setState({ className: name })}
          />
        </Stack>
      </Section>
      <Section title="Targets" action={<Exchange scene={scene} />}>
        {scene.targets.length === 0 && (
          <Text c="dimmed">Choose a tool and draw on the map, or take outlines from a file.</Text>
        )}
        <TargetList
          scene={scene}
          detail={({ outline, note }) => (
            <span>{earth ? mgrsOf(earth.toLonLat(centreOf(outline))) : note.slice(0, 20)}</span>
          )}
        />
      </Section>
      {target && <SelectedTarget key={target.id} scene={scene} target={target} />}
      <GoTo scene={scene} />
    </>
  );
}

/** A shape half drawn does not follow to the next scene. */
export function MarkPanel({ scene }: { scene: OpenScene }): ReactElement {
  return <Marking key={scene.id} scene={scene} />;
}
