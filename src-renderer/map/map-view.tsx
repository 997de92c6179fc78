import './map.css';
import {
  type DeckProps,
  type Layer,
  OrthographicView,
  type OrthographicViewState,
  type PickingInfo,
} from '@deck.gl/core';
import { DeckGL } from '@deck.gl/react';
import { useElementSize } from '@mantine/hooks';
import { IconFocusCentered, IconMinus, IconPlus } from '@tabler/icons-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { Point } from '#main/shared/target';
import type { Size } from '#main/shared/window';
import { IconButton } from '../shell/layout';
import { useShortcuts } from '../shell/shortcuts';
import { moveCamera, useCameras, wholeView } from './camera';
import { ScaleBar } from './legends';
import { gridFrames, type PaneFrame, swipeFrames } from './pane-layout';
import { SwipeHandle } from './swipe-handle';

export interface MapLabel {
  key: string | number;
  /** The label hangs below this point of the scene. */
  at: Point;
  content: ReactNode;
}

export interface Pane {
  title?: string;
  /** In the scene's pixels, lowest first. */
  layers: Layer[];
  labels?: MapLabel[];
}

export interface MapViewProps {
  /** Maps of one subject share a camera. */
  subject: string;
  scene: Size & { gsd: number | null };
  /** Several are linked, and shown in a grid or, with `swipe`, on either side of a handle. */
  panes: Pane[];
  swipe?: boolean;
  legends?: ReactNode;
  /** A CSS cursor, while a tool is in use. */
  cursor?: string;
  onHover?(point: Point | null): void;
  onClick?(point: Point, info: Partial<PickingInfo>): void;
  /** While a tool is in use, Space clicks the middle of the map. */
  hasTool?: boolean;
  /** Takes the place of panning by a drag. */
  onDrag?(from: Point, to: Point, isDone: boolean): void;
}

/** More labels than this hide the picture. */
const MAX_LABELS = 40;
const MAX_ZOOM = 6;
/** As `.map-corner` has it. */
const CORNER_MARGIN = 8;
/** A key moves the map by this many screen pixels. */
const PAN_STEP = 12;
const PAN_KEYS = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] };
/** By default a click waits 300 ms to see whether it is a double one, and corners drawn quickly are lost. */
const CLICKS = { click: { interval: 1, time: 1000 }, dblclick: { interval: 1 } };
const CONTROLLER = { doubleClickZoom: false, keyboard: false, inertia: false };

/** Of a usual label, with its margin, in screen pixels. */
const LABEL = { halfWidth: 90, height: 26 };

/** `legendsAt` is the top left of the legends on the map. */
function PaneNotes({
  pane,
  frame,
  view,
  legendsAt,
}: {
  legendsAt: Point;
  pane: Pane;
  frame: PaneFrame;
  view: { target: Point; zoom: number };
}): ReactElement {
  const { x: left, y: top, width, height } = frame;
  // A label stays above the pane's lower edge, and above the legends.
  const lowestAt = (x: number): number =>
    Math.min(height, left + x + LABEL.halfWidth > legendsAt[0] ? legendsAt[1] - top : height) - LABEL.height;
  const inView = (pane.labels ?? [])
    .map((label) => ({
      ...label,
      left: width / 2 + (label.at[0] - view.target[0]) * 2 ** view.zoom,
      top: height / 2 + (label.at[1] - view.target[1]) * 2 ** view.zoom,
    }))
    .filter((label) => label.left >= 0 && label.left <= width && label.top >= 0 && label.top <= height);
  return (
    <div className="map-pane" style={{ left, top, width, height }}>
      {inView.length <= MAX_LABELS &&
        inView.map(({ key, content, left, top }) => (
          <div key={key} className="map-note map-label" style={{ left, top: Math.min(top, lowestAt(left)) }}>
            {content}
          </div>
        ))}
      {pane.title && (
        <div className="map-corner map-note" data-pane-title>
          {pane.title}
        </div>
      )}
    </div>
  );
}

/** The one map of every screen. */
export function MapView({
  subject,
  scene,
  panes,
  swipe,
  legends,
  cursor,
  onHover,
  onClick,
  hasTool,
  onDrag,
}: MapViewProps): ReactElement {
  const { ref, ...size } = useElementSize<HTMLDivElement>();
  const { ref: legendBox, ...legendSize } = useElementSize<HTMLDivElement>();
  const legendsAt: Point = [size.width - legendSize.width, size.height - legendSize.height - CORNER_MARGIN];
  const [share, setShare] = useState(0.5);
  const camera = useCameras((cameras) => cameras[subject]) ?? wholeView(scene);
  const frames = swipe ? swipeFrames(size, scene, share) : gridFrames(size, scene, panes.length);
  const views = frames.map(({ fitZoom, shift }) => {
    const zoom = fitZoom + camera.magnification;
    const target: Point = [camera.centre[0] + shift[0] / 2 ** zoom, camera.centre[1]];
    return { target, zoom, minZoom: fitZoom - 3, maxZoom: Math.max(MAX_ZOOM, fitZoom) };
  });

  function follow(pane: number, { target = [0, 0], zoom }: OrthographicViewState): void {
    const { fitZoom, shift } = frames[pane];
    const level = Number(zoom);
    moveCamera(subject, {
      centre: [target[0] - shift[0] / 2 ** level, target[1]],
      magnification: level - fitZoom,
    });
  }
  const zoomBy = (steps: number) => (): void => {
    const { zoom, minZoom, maxZoom } = views[0];
    moveCamera(subject, {
      ...camera,
      magnification: Math.max(minZoom, Math.min(maxZoom, zoom + steps)) - frames[0].fitZoom,
    });
  };
  const fit = (): void => moveCamera(subject, undefined);
  const [isKeyed, setKeyed] = useState(false);
  function pan([right, down]: number[]): void {
    const step = PAN_STEP / 2 ** views[0].zoom;
    const centre: Point = [camera.centre[0] + right * step, camera.centre[1] + down * step];
    moveCamera(subject, { ...camera, centre });
    onHover?.(centre);
    setKeyed(true);
  }
  function clickMiddle(): void {
    setKeyed(true);
    onClick?.(camera.centre, {});
  }
  const drag = (isDone: boolean): DeckProps['onDrag'] =>
    onDrag &&
    (({ viewport, x, y }, { deltaX, deltaY }) => {
      const at = (left: number, top: number): Point =>
        viewport?.unproject([left - viewport.x, top - viewport.y]).slice(0, 2) as Point;
      if (viewport) onDrag(at(x - deltaX, y - deltaY), at(x, y), isDone);
    });
  useShortcuts([
    ...Object.entries(PAN_KEYS).map(([way, step]) => ({
      keys: `shift+Arrow${way}`,
      label: `Move the map’s middle ${way.toLowerCase()}`,
      run: () => pan(step),
    })),
    ...(hasTool ? [{ keys: 'space', label: 'Click the map’s middle', run: clickMiddle }] : []),
    { keys: '=', label: 'Zoom in', run: zoomBy(1) },
    { keys: '-', label: 'Zoom out', run: zoomBy(-1) },
    { keys: '0', label: 'Show the whole scene', run: fit },
  ]);

  return (
    <div className="map" ref={ref}>
      {size.width > 0 && size.height > 0 && (
        <>
          <DeckGL
            views={frames.map(
              ({ x, y, width, height }, pane) =>
                new OrthographicView({
                  id: `${pane}`,
                  x,
                  y,
                  width,
                  height,
                  controller: { ...CONTROLLER, dragPan: !onDrag },
                }),
            )}
            viewState={Object.fromEntries(views.entries())}
            onViewStateChange={({ viewId, viewState }) => follow(Number(viewId), viewState)}
            layers={panes.flatMap(({ layers }, pane) =>
              layers.map((layer) => layer.clone({ id: `${pane}/${layer.id}` })),
            )}
            layerFilter={({ layer, viewport }) => layer.id.startsWith(`${viewport.id}/`)}
            deviceProps={{ webgl: { antialias: false } }}
            pickingRadius={4}
            getCursor={({ isDragging, isHovering }) =>
              isDragging ? 'grabbing' : (cursor ?? (isHovering ? 'pointer' : 'crosshair'))
            }
            eventRecognizerOptions={CLICKS}
            onDrag={drag(false)}
            onDragEnd={drag(true)}
            onHover={({ coordinate }) => onHover?.(coordinate ? [coordinate[0], coordinate[1]] : null)}
            onClick={(info) =>
              void (info.coordinate && onClick?.([info.coordinate[0], info.coordinate[1]], info))
            }
          />
          {[...panes.entries()].map(([place, pane]) => (
            <PaneNotes
              key={place}
              pane={pane}
              frame={frames[place]}
              view={views[place]}
              legendsAt={legendsAt}
            />
          ))}
          {hasTool && isKeyed && <IconPlus className="map-middle" size={28} stroke={1.5} aria-hidden />}
          {swipe && <SwipeHandle share={share} onChange={setShare} />}
          <div className="map-corner" style={{ bottom: 0 }}>
            <ScaleBar zoom={views[0].zoom} gsd={scene.gsd} />
          </div>
        </>
      )}
      <div ref={legendBox} className="map-corner" style={{ right: 0, bottom: 0 }}>
        {legends}
      </div>
      <div className="map-corner" style={{ right: 0 }} data-controls>
        <IconButton label="Zoom in" icon={IconPlus} onClick={zoomBy(1)} repeats />
        <IconButton label="Zoom out" icon={IconMinus} onClick={zoomBy(-1)} repeats />
        <IconButton label="Show the whole scene" icon={IconFocusCentered} onClick={fit} />
      </div>
    </div>
  );
}
