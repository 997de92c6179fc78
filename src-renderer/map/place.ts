import { useQuery } from '@tanstack/react-query';
import { toPoint } from 'mgrs';
import { type Georeference, metresFrom } from '#main/shared/georeference';
import { applyTransform, invertTransform } from '#main/shared/geotransform';
import { mgrsOf } from '#main/shared/mgrs';
import { boxOutline, signedArea } from '#main/shared/outline';
import { georeferenceOfGrid } from '#main/shared/position-grid';
import type { RasterLayer } from '#main/shared/raster';
import type { Outline, Point } from '#main/shared/target';
import type { Window } from '#main/shared/window';
import { significant } from '#main/shared/wording';
import { type OpenScene, scenesApi } from '../imagery/scenes';
import { json } from '../shell/api';
import { createProjectStore, useSelection } from '../shell/session';

export interface Neighbour {
  id: number;
  name: string;
  /** In this scene's pixels, clockwise from the neighbour's top left. */
  corners: Point[];
  layer: RasterLayer | null;
}

interface Place {
  earth: Georeference | null;
  neighbours: Neighbour[];
  /** On a flight's mosaic, the targets of its captures; and whatever has been pointed out. */
  marks: { id: number; label: string; outline: Outline }[];
}

const usePointedOut = createProjectStore<{ sceneId: number | null; marks: Place['marks'] }>({
  sceneId: null,
  marks: [],
});

/** Outlines a part of a scene on its map, until another scene is chosen. */
export function pointOut(sceneId: number, window: Window, label: string): void {
  usePointedOut.setState({ sceneId, marks: [{ id: 0, label, outline: boxOutline(window) }] });
}
useSelection.subscribe(({ sceneId }) => {
  if (sceneId !== usePointedOut.getState().sceneId) usePointedOut.setState({ sceneId: null, marks: [] });
});

/** An orthophoto's smaller error is not shown: a drone's own fix is no better. */
const NOTABLE_ERROR_M = 3;
const NOWHERE: Place = { earth: null, neighbours: [], marks: [] };

/** Where a scene lies on the Earth, and the project's scenes near it. */
export function usePlace({ id, layer: { transform, placement } }: OpenScene): Place {
  const { data } = useQuery({
    queryKey: ['place', id],
    enabled: transform !== null || placement !== undefined,
    async queryFn(): Promise<Place> {
      const { grid, neighbours, marks } = await json(
        scenesApi[':id'].place.$get({ param: { id: String(id) } }),
      );
      return {
        neighbours,
        marks,
        earth: grid && georeferenceOfGrid(grid),
      };
    },
  });
  const place = data ?? NOWHERE;
  const pointed = usePointedOut();
  return pointed.sceneId === id ? { ...place, marks: [...place.marks, ...pointed.marks] } : place;
}

/** A pixel in the scene's own system, in latitude and longitude, and in MGRS, as far as each is known. */
export function positionsOf(
  { transform, placement, errorM }: RasterLayer,
  earth: Georeference | null,
  point: Point,
): string[] {
  const own =
    transform &&
    applyTransform(transform, point)
      .map((value) => value.toFixed(Math.abs(transform[1]) < 1e-3 ? 6 : 2))
      .join(', ');
  const lonLat = earth?.toLonLat(point);
  const degrees = (value: number, sides: string): string =>
    `${Math.abs(value).toFixed(6)}° ${sides[value < 0 ? 1 : 0]}`;
  return [
    own,
    lonLat && `${degrees(lonLat[1], 'NS')}, ${degrees(lonLat[0], 'EW')}`,
    lonLat && mgrsOf(lonLat),
    earth && (placement || errorM || earth.errorM > NOTABLE_ERROR_M) && `± ${Math.ceil(earth.errorM)} m`,
  ].filter(Boolean) as string[];
}

/** The pixel that typed MGRS, latitude and longitude, or easting and northing names; null unless it is in the scene. */
export function findPosition(text: string, layer: RasterLayer, earth: Georeference | null): Point | null {
  const bare = text.toUpperCase().replace(/\s/g, '');
  const numbers = [...text.toUpperCase().matchAll(/(-?\d+(?:\.\d+)?)°?\s*([NSEW])?/g)];
  const [a, b] = numbers.map(([, digits, side]) => (side === 'S' || side === 'W' ? -1 : 1) * Number(digits));
  const readings: (() => Point | null | undefined)[] = /^\d{1,2}[A-Z]{3}\d*$/.test(bare)
    ? [() => earth?.fromLonLat(toPoint(bare))]
    : numbers.length !== 2
      ? []
      : [
          () => (Math.abs(a) <= 90 ? earth?.fromLonLat([b, a]) : null),
          () => (layer.transform ? invertTransform(layer.transform, [a, b]) : [a, b]),
        ];
  try {
    return (
      readings
        .map((read) => read())
        .find((at) => at && at[0] >= 0 && at[1] >= 0 && at[0] <= layer.width && at[1] <= layer.height) ?? null
    );
  } catch {
    return null;
  }
}

/** The length of a path on the ground, and the area that it would close. */
export function describePath(path: Point[], { gsd }: RasterLayer, earth: Georeference | null): string {
  const points = path.map(
    (point): Point =>
      earth
        ? metresFrom(earth.toLonLat(path[0]), earth.toLonLat(point))
        : [point[0] * (gsd ?? 1), point[1] * (gsd ?? 1)],
  );
  const unit = earth || gsd ? 'm' : 'px';
  const length = points
    .slice(1)
    .reduce((sum, [x, y], at) => sum + Math.hypot(x - points[at][0], y - points[at][1]), 0);
  const area = Math.abs(signedArea([...points, points[0]]));
  return `${significant(length, 4)} ${unit}${area > 0 ? `, ${significant(area, 4)} ${unit}²` : ''}`;
}
