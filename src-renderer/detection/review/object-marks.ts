import type { Layer } from '@deck.gl/core';
import { ScatterplotLayer } from '@deck.gl/layers';
import { useMemo } from 'react';
import { toRgb } from '#main/shared/colour-ramps';
import type { ListedObject } from '#main/shared/detection/objects';
import type { Point } from '#main/shared/target';
import type { Size } from '#main/shared/window';
import { lookAt, moveCamera, useCameras } from '../../map/camera';
import type { MapLabel, MapViewProps } from '../../map/map-view';
import { useShortcuts } from '../../shell/shortcuts';
import type { Review } from './use-review';
import { VERDICTS } from './verdicts';

/** A circle round an object, in a map's pixels. */
export interface Mark {
  at: Point;
  radius: number;
}

/** A circle is this much wider than its object, so that it hides none of it. */
export const CLEARANCE = 1.5;

/** What a map needs of a review. */
export type MarkedReview = Pick<Review, 'shown' | 'current' | 'choose'>;

type Marked = Mark & { object: ListedObject };

const RING = {
  stroked: true,
  filled: true,
  getFillColor: [0, 0, 0, 0] as [number, number, number, number],
  lineWidthUnits: 'pixels',
  radiusMinPixels: 7,
  getPosition: ({ at }: Marked) => at,
  getRadius: ({ radius }: Marked) => radius,
} as const;

function ringLayers(id: string, data: Marked[], casing: [number, number, number], width: number): Layer[] {
  return [
    new ScatterplotLayer<Marked>({
      ...RING,
      id: `${id} casing`,
      data,
      getLineColor: casing,
      getLineWidth: width,
    }),
    new ScatterplotLayer<Marked>({
      ...RING,
      id,
      data,
      pickable: true,
      getLineColor: ({ object }) => toRgb(VERDICTS[object.verdict].colour),
      getLineWidth: 2,
    }),
  ];
}

/** Brings a mark into view where the map is zoomed in, and leaves a map of the whole as it is. */
export function follow(subject: string, mark: Mark | null): void {
  const camera = useCameras.getState()[subject];
  if (mark && camera && camera.magnification > 0) moveCamera(subject, { ...camera, centre: mark.at });
}

/** A review's objects on a map. `markOf` says where each lies there, and must keep its identity between renders. */
export function useObjectMarks(
  { shown, current, choose }: MarkedReview,
  { subject, size }: { subject: string; size: Size },
  markOf: (object: ListedObject) => Mark | null,
): { layers: Layer[]; labels: MapLabel[]; onClick: MapViewProps['onClick']; current: Mark | null } {
  const marked = useMemo(
    () =>
      shown.flatMap((object) => {
        const mark = markOf(object);
        return mark ? { ...mark, object } : [];
      }),
    [shown, markOf],
  );
  const own = marked.find(({ object }) => object === current) ?? null;
  function zoomTo({ at: [x, y], radius }: Mark): void {
    lookAt(subject, size, { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });
  }
  useShortcuts([{ keys: 'Z', label: 'Zoom to the object', run: () => own && zoomTo(own) }]);
  return {
    layers: [
      ...ringLayers('objects', marked, [0, 0, 0], 4),
      ...ringLayers('current object', own ? [own] : [], [255, 255, 255], 7),
    ],
    labels: (own ? [own] : []).map(({ at: [x, y], radius, object }) => ({
      key: object.id,
      at: [x, y + radius],
      content: object.number,
    })),
    onClick: (_, { object: picked }) => picked?.object && choose(picked.object),
    current: own,
  };
}
