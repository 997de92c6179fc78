import { Box, Group, Text, UnstyledButton } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactElement, useEffect, useRef } from 'react';
import type { SceneSummary } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import { inProject } from '../shell/api';
import { selectScene, stepThrough } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { Filters } from './filters';
import { AlbedosWanted } from './panel-albedos';
import { RemoveScenes } from './remove-scenes';
import { shortName, useCurrentSceneId, useScenes, useShownScenes } from './scenes';

const ROW_HEIGHT = 66;
const THUMBNAIL_SIDE = 58;

function summaryOf({ targetCount, isPanel, quantity }: SceneSummary): string {
  if (isPanel && !targetCount) return 'Calibration panel';
  const targets = targetCount ? counted(targetCount, 'target') : 'No targets';
  return quantity ? `${targets} · ${quantity}` : targets;
}

function SceneRow({
  scene,
  isCurrent,
  withPicture,
}: {
  scene: SceneSummary;
  isCurrent: boolean;
  withPicture: boolean;
}): ReactElement {
  // While the list flies past, no thumbnail is asked for; one that was shown stays.
  const shown = useRef(false);
  shown.current ||= withPicture;
  const picture = shown.current
    ? `url(${inProject(`scenes/${scene.id}/thumbnail`, { revision: scene.revision })})`
    : '';
  return (
    <UnstyledButton
      className="row"
      h={ROW_HEIGHT}
      aria-current={isCurrent}
      title={scene.name}
      onClick={() => selectScene(scene.id)}
    >
      <Box
        w={THUMBNAIL_SIDE}
        h={THUMBNAIL_SIDE}
        flex="none"
        bdrs={3}
        style={{ background: `var(--sunken) ${picture} center / cover` }}
      />
      <Box miw={0}>
        <Text fz={13} lh={1.15} fw={550} lineClamp={2} style={{ wordBreak: 'break-all' }}>
          {shortName(scene.name)}
        </Text>
        <Text fz={11} lh={1.3} c="dimmed" truncate>
          {scene.flight}
        </Text>
        <Text fz={11} lh={1.3} c="dimmed" truncate>
          {summaryOf(scene)}
        </Text>
      </Box>
    </UnstyledButton>
  );
}

/** The one way to pick scenes, on every screen. Only the rows in view exist. */
export function Gallery(): ReactElement {
  const total = useScenes().data?.length ?? 0;
  const shown = useShownScenes();
  const currentId = useCurrentSceneId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
  });
  const index = shown.findIndex((scene) => scene.id === currentId);
  useEffect(() => {
    if (index >= 0) rows.scrollToIndex(index);
  }, [index, rows]);
  const step = (steps: number) => (): void => {
    if (shown.length) selectScene(stepThrough(shown, shown[index], steps).id);
  };
  useShortcuts([
    { keys: 'ArrowDown', label: 'Next scene', run: step(1) },
    { keys: 'ArrowUp', label: 'Previous scene', run: step(-1) },
  ]);

  return (
    <>
      <div className="bar">
        <Filters />
      </div>
      <AlbedosWanted />
      <Box ref={scroller} flex={1} px={4} my={4} style={{ overflowY: 'auto', scrollbarWidth: 'thin' }}>
        <Box
          component="ul"
          aria-label="Scenes"
          pos="relative"
          m={0}
          p={0}
          style={{ height: rows.getTotalSize() }}
        >
          {rows.getVirtualItems().map(({ index: row, start }) => (
            <li
              key={shown[row].id}
              style={{ position: 'absolute', top: start, width: '100%', listStyle: 'none' }}
            >
              <SceneRow scene={shown[row]} isCurrent={row === index} withPicture={!rows.isScrolling} />
            </li>
          ))}
        </Box>
      </Box>
      <Group justify="space-between" pl={10} pr={4} h={28} flex="none" style={{ borderTop: 'var(--rule)' }}>
        <Text size="xs" c="dimmed">
          {shown.length < total && `${shown.length.toLocaleString('en')} of `}
          {counted(total, 'scene')}
        </Text>
        <RemoveScenes shown={shown} currentId={currentId} />
      </Group>
    </>
  );
}
