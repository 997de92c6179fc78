import { cornersIn, northIn } from '#main/raster/georeference';
import { applyTransform, invertTransform } from '#main/shared/geotransform';
import { type Asset, type SceneOverlap, viewOf } from '#main/shared/grading/asset';
import {
  applyHomography,
  compose,
  type Homography,
  IDENTITY,
  invertHomography,
} from '#main/shared/imagery/alignment';
import { boundsOf, boxOutline, mapOutline } from '#main/shared/outline';
import type { GeoTransform, RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { areaOf, growWindow, intersect, type Window, wholeWindow } from '#main/shared/window';

/** Ground that cannot be joined into one picture is shown side by side, in up to this many. */
const MOST_SHEETS = 3;
const MOST_SCENES = 12;
/** More markers than this hide the picture. */
const MOST_MARKERS = 25;
/** Scenes share a sheet within this many times the size of the first. */
const NEARBY = 4;
/** The ground shown around the assets: this share of their extent, and at least this many pixels. */
const MARGIN = 0.25;
const LEAST_MARGIN = 200;

/** One stretch of ground on page one, in the pixels of its first scene. */
export interface MapSheet {
  window: Window;
  /** The part of each scene that shows, and where it goes. */
  scenes: { sceneId: number; window: Window; transform: GeoTransform }[];
  /** Assets, by their place in the report's order. */
  markers: { rank: number; at: Point }[];
  gsd: number | null;
  /** Degrees clockwise from up; null without a position. */
  north: number | null;
}

/** The affine transform that puts a scene's top left, top right and bottom left corners at three places. */
function throughCorners({ width, height }: RasterInfo, [origin, right, down]: Point[]): GeoTransform {
  const along = (to: Point, axis: number, length: number): number => (to[axis] - origin[axis]) / length;
  return [
    origin[0],
    along(right, 0, width),
    along(down, 0, height),
    origin[1],
    along(right, 1, width),
    along(down, 1, height),
  ];
}

/** Every scene that can be drawn in the pixels of one, through its position or a chain of overlaps. */
function scenesAround(
  firstId: number,
  infos: Map<number, RasterInfo>,
  overlaps: SceneOverlap[],
): Map<number, GeoTransform> {
  const chained = new Map<number, Homography>([[firstId, IDENTITY]]);
  for (const [id, toFirst] of chained) {
    for (const { from, to, transform } of overlaps) {
      if (to === id && !chained.has(from)) chained.set(from, compose(toFirst, transform));
      if (from === id && !chained.has(to)) chained.set(to, compose(toFirst, invertHomography(transform)));
    }
  }
  const first = infos.get(firstId) as RasterInfo;
  const reach = NEARBY * Math.max(first.width, first.height);
  const placed = [...infos].flatMap(([id, info]): [number, GeoTransform][] => {
    const chain = chained.get(id);
    const [own] = boxOutline(wholeWindow(info))[0];
    const corners = chain ? own.map((corner) => applyHomography(chain, corner)) : cornersIn(info, first);
    if (!corners?.flat().every((value) => Math.abs(value) <= reach)) return [];
    return [[id, throughCorners(info, [corners[0], corners[1], corners[3]])]];
  });
  return new Map(placed);
}

const movedBounds = (window: Window, move: (point: Point) => Point): Window =>
  boundsOf(mapOutline(boxOutline(window), move));

/** Lays out the map of page one, starting from the worst hidden asset. */
export function mapSheets(
  assets: Asset[],
  infos: Map<number, RasterInfo>,
  overlaps: SceneOverlap[],
): MapSheet[] {
  let unmapped = assets
    .slice(0, MOST_MARKERS)
    .flatMap((asset, rank) => (asset.now ? [{ rank, view: viewOf(asset, asset.now) }] : []));
  const sheets: MapSheet[] = [];
  const isDrawn = (id: number): boolean =>
    sheets.some(({ scenes }) => scenes.some(({ sceneId }) => sceneId === id));
  while (unmapped.length && sheets.length < MOST_SHEETS) {
    const firstId = unmapped[0].view.sceneId;
    const around = scenesAround(firstId, infos, overlaps);
    const ids = [...new Set(unmapped.map(({ view }) => view.sceneId))].filter((id) => around.has(id));
    // Other views of the same flights fill the gaps between those that decide.
    const flights = new Set(
      unmapped.filter(({ view }) => ids.includes(view.sceneId)).map(({ view }) => view.flight),
    );
    const fillers = assets
      .flatMap(({ views }) => views)
      .filter(({ sceneId, flight }) => around.has(sceneId) && flights.has(flight) && !isDrawn(sceneId));
    const drawn = [...new Set([...ids, ...fillers.map(({ sceneId }) => sceneId)])].slice(
      0,
      Math.max(ids.length, MOST_SCENES),
    );
    const transformOf = (id: number): GeoTransform => around.get(id) as GeoTransform;
    const wholeOf = (id: number): Window => wholeWindow(infos.get(id) as RasterInfo);

    const markers = unmapped
      .filter(({ view }) => ids.includes(view.sceneId))
      .map(({ rank, view }) => ({ rank, at: applyTransform(transformOf(view.sceneId), view.centre) }));
    const extent = boundsOf([[markers.map(({ at }) => at)]]);
    const covered = boundsOf(
      drawn.flatMap((id) =>
        mapOutline(boxOutline(wholeOf(id)), (point) => applyTransform(transformOf(id), point)),
      ),
    );
    const window = intersect(
      growWindow(extent, Math.ceil(Math.max(LEAST_MARGIN, MARGIN * extent.width, MARGIN * extent.height))),
      covered,
    );
    const scenes = drawn.toReversed().map((sceneId) => ({
      sceneId,
      transform: transformOf(sceneId),
      window: intersect(
        movedBounds(window, (point) => invertTransform(transformOf(sceneId), point)),
        wholeOf(sceneId),
      ),
    }));
    const first = infos.get(firstId) as RasterInfo;
    sheets.push({
      window,
      scenes: scenes.filter((scene) => areaOf(scene.window) > 0),
      markers,
      gsd: first.gsd,
      north: northIn(first),
    });
    unmapped = unmapped.filter(({ view }) => !ids.includes(view.sceneId));
  }
  return sheets;
}
