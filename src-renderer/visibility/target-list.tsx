import { Box, ColorSwatch, Text, UnstyledButton } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { boundsOf } from '#main/shared/outline';
import type { Target } from '#main/shared/target';
import type { OpenScene } from '../imagery/scenes';
import { lookAt, sceneSubject, useCameras } from '../map/camera';
import { selectTarget, stepThrough, useSelection } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { useClasses } from '../targets/classes';

const ROW_HEIGHT = 25;
const ROWS_SHOWN = 6;
/** In a scene up to this wide, px, a target can be seen without zooming to it. */
const SEEN_WHOLE = 1024;

/** A scene's targets, to choose from by click or key. `detail` fills the right of each row. */
export function TargetList({
  scene,
  detail,
}: {
  scene: OpenScene;
  detail(target: Target): ReactNode;
}): ReactElement {
  const { targets, layer } = scene;
  const { classes } = useClasses();
  const targetId = useSelection((selection) => selection.targetId);
  const index = targets.findIndex(({ id }) => id === targetId);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: targets.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  useEffect(() => {
    if (index >= 0) rows.scrollToIndex(index);
  }, [index, rows]);

  const zoomTo = (target: Target | undefined): void =>
    target && lookAt(sceneSubject(scene.id), layer, boundsOf(target.outline));
  function choose(target: Target | undefined): void {
    selectTarget(target?.id ?? null);
    if (Math.max(layer.width, layer.height) > SEEN_WHOLE || useCameras.getState()[sceneSubject(scene.id)])
      zoomTo(target);
  }
  useShortcuts([
    { keys: 'T', label: 'Next target', run: () => choose(stepThrough(targets, targets[index], 1)) },
    {
      keys: 'shift+T',
      label: 'Previous target',
      run: () => choose(stepThrough(targets, targets[index], -1)),
    },
    { keys: 'Z', label: 'Zoom to the target', run: () => zoomTo(targets[index]) },
    { keys: 'Escape', label: 'Deselect the target', run: () => selectTarget(null) },
  ]);

  return (
    <Box
      ref={scroller}
      style={{
        height: ROW_HEIGHT * Math.min(ROWS_SHOWN, targets.length),
        overflowY: 'auto',
        scrollbarWidth: 'thin',
      }}
    >
      <Box pos="relative" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index: row, start }) => {
          const target = targets[row];
          return (
            <UnstyledButton
              key={target.id}
              className="row"
              style={{ position: 'absolute', top: start, height: ROW_HEIGHT }}
              aria-current={row === index}
              onClick={() => choose(row === index ? undefined : target)}
              onDoubleClick={() => zoomTo(target)}
            >
              <ColorSwatch
                size={10}
                withShadow={false}
                color={classes.find(({ name }) => name === target.className)?.colour ?? 'gray'}
              />
              <Text inherit truncate flex={1}>
                {target.className}
              </Text>
              {detail(target)}
            </UnstyledButton>
          );
        })}
      </Box>
    </Box>
  );
}
