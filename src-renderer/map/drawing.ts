import type { Layer, PickingInfo } from '@deck.gl/core';
import { PathLayer, ScatterplotLayer } from '@deck.gl/layers';
import { useMemo, useState } from 'react';
import { mapOutline } from '#main/shared/outline';
import type { Outline, Point } from '#main/shared/target';
import { useShortcuts } from '../shell/shortcuts';
import { moveCursor, useCursor } from './cursor-readout';
import type { MapViewProps } from './map-view';
import { outlineLayers } from './outline-layers';

export type DrawingTool = 'polygon' | 'rectangle' | 'path';

export interface Drawing {
  /** The corners so far, with the cursor last. */
  points: Point[];
  layers: Layer[];
  /** For the map, while there is a tool. */
  input: Pick<MapViewProps, 'onClick' | 'onDrag' | 'hasTool'>;
}

const DOT = {
  radiusUnits: 'pixels',
  lineWidthUnits: 'pixels',
  stroked: true,
  pickable: true,
  getLineWidth: 1.5,
  getFillColor: [255, 255, 255] as [number, number, number],
} as const;
const NO_POINTS: Point[] = [];

const boxOf = ([[left, top], [right, bottom]]: Point[]): Point[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** Draws by clicks. A rectangle takes two, or a drag; a polygon ends on Enter, or on a click on a corner that it has. */
export function useDrawing(tool: DrawingTool | null, onDrawn: (outline: Outline) => void): Drawing {
  const [draft, setDraft] = useState({ tool, corners: NO_POINTS });
  const corners = draft.tool === tool ? draft.corners : NO_POINTS;
  if (draft.tool !== tool) setDraft({ tool, corners });
  const cursor = useCursor(({ point }) => (corners.length ? point : null));
  const drawing = useMemo(() => {
    const keep = (kept: Point[]): void => setDraft({ tool, corners: kept });
    function finish(ring: Point[]): void {
      if (tool !== 'path' && ring.length < 3) return;
      keep([]);
      if (tool !== 'path') onDrawn([[[...ring, ring[0]]]]);
    }
    const points = cursor ? [...corners, cursor] : corners;
    const ring = tool === 'rectangle' && points.length === 2 ? boxOf(points) : points;
    const path = {
      data: [tool === 'path' ? ring : [...ring, ...ring.slice(0, 1)]],
      getPath: (all: Point[]) => all,
      widthUnits: 'pixels',
    } as const;
    return {
      points,
      keep,
      finish,
      layers:
        corners.length === 0
          ? []
          : [
              new PathLayer<Point[]>({ ...path, id: 'draft casing', getWidth: 4, getColor: [0, 0, 0] }),
              new PathLayer<Point[]>({ ...path, id: 'draft', getWidth: 2, getColor: [255, 255, 255] }),
              new ScatterplotLayer<Point>({
                ...DOT,
                id: 'draft corners',
                data: corners,
                getPosition: (at) => at,
                getRadius: 4,
              }),
            ],
      input: {
        hasTool: tool !== null,
        onClick(point: Point, { layer }: Partial<PickingInfo>): void {
          if (layer?.id.endsWith('draft corners')) finish(corners);
          else if (tool === 'rectangle' && corners.length) finish(boxOf([corners[0], point]));
          else keep([...corners, point]);
        },
        onDrag:
          tool === 'rectangle'
            ? (from: Point, to: Point, isDone: boolean): void => {
                moveCursor(to);
                if (isDone) finish(boxOf([from, to]));
                else if (corners.length === 0) keep([from]);
              }
            : undefined,
      },
    };
  }, [tool, corners, cursor, onDrawn]);
  useShortcuts(
    corners.length === 0
      ? []
      : [
          { keys: 'Enter', label: 'Finish the shape', run: () => drawing.finish(corners) },
          { keys: 'Escape', label: 'Drop the shape', run: () => drawing.keep(NO_POINTS), isPassing: true },
          {
            keys: 'Backspace',
            label: 'Remove the last corner',
            run: () => drawing.keep(corners.slice(0, -1)),
          },
        ],
  );
  return drawing;
}

/** A corner, or the middle of the side that follows one. */
interface Handle {
  at: Point;
  corner: Point;
  isMiddle: boolean;
}

function withHandleAt(outline: Outline, { corner, isMiddle }: Handle, to: Point): Outline {
  const isIt = (point: Point): boolean => point[0] === corner[0] && point[1] === corner[1];
  if (!isMiddle) return mapOutline(outline, (point) => (isIt(point) ? to : point));
  return outline.map((polygon) =>
    polygon.map((ring) =>
      ring.flatMap((point, at) => (isIt(point) && at < ring.length - 1 ? [point, to] : [point])),
    ),
  );
}

function withoutCorner(outline: Outline, corner: Point): Outline {
  return outline.map((polygon) =>
    polygon.map((ring) => {
      const kept = ring.slice(0, -1).filter((point) => point !== corner);
      return kept.length < 3 ? ring : [...kept, kept[0]];
    }),
  );
}

/** Handles on an outline. Drag a corner to move it or a side's middle to add one; Alt-click removes a corner. */
export function useVertexEditing(
  outline: Outline | undefined,
  onChange: (outline: Outline) => void,
): Layer[] {
  const [dragged, setDragged] = useState<{ from: Outline; to: Outline } | null>(null);
  return useMemo(() => {
    if (!outline) return [];
    const handles = outline.flat().flatMap((ring) =>
      ring.slice(0, -1).flatMap((corner, at): Handle[] => [
        {
          corner,
          isMiddle: true,
          at: [(corner[0] + ring[at + 1][0]) / 2, (corner[1] + ring[at + 1][1]) / 2],
        },
        { corner, isMiddle: false, at: corner },
      ]),
    );
    const moved = ({ object, coordinate = object.at }: PickingInfo): Outline =>
      withHandleAt(outline, object, [coordinate[0], coordinate[1]]);
    return [
      ...outlineLayers(
        'reshaped',
        dragged?.from === outline ? [{ outline: dragged.to, colour: '#ffffff' }] : [],
      ),
      new ScatterplotLayer<Handle>({
        ...DOT,
        id: 'handles',
        data: handles,
        getPosition: ({ at }) => at,
        getRadius: ({ isMiddle }) => (isMiddle ? 3 : 5),
        // Keeps the map from panning.
        onDragStart: (_, event) => event.stopPropagation(),
        onDrag: (info) => setDragged({ from: outline, to: moved(info) }),
        onDragEnd: (info) => onChange(moved(info)),
        onClick({ object }, { srcEvent }) {
          if (srcEvent.altKey && !object.isMiddle) onChange(withoutCorner(outline, object.corner));
          return true;
        },
      }),
    ];
  }, [outline, dragged, onChange]);
}
