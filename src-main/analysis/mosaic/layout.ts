import { georeference, projectionOf } from '#main/raster/georeference';
import { borderOf, gsdOf, heightOf } from '#main/shared/flights/placement';
import { type Georeference, lonLatAt } from '#main/shared/georeference';
import { InputError } from '#main/shared/input-error';
import { median } from '#main/shared/median';
import { boundsOf } from '#main/shared/outline';
import { quantile } from '#main/shared/quantile';
import type { RasterInfo } from '#main/shared/raster';
import type { Point, Ring } from '#main/shared/target';
import { areaOf } from '#main/shared/window';

/** A north-up grid in the UTM zone of a flight, with the error that nine in ten of its scenes keep to. */
export type Grid = Required<Pick<RasterInfo, 'width' | 'height' | 'epsg' | 'transform'>> & {
  gsd: number;
  errorM: number;
};

/** Where a scene lies on a grid, in the grid's pixels. */
export interface Footprint {
  /** Its edge, as a closed ring. */
  edge: Ring;
  /** The spot beneath its camera, and the camera's height. An orthophoto is taken as seen from above its middle. */
  nadir: Point;
  height: number;
  /** The side of one of its own pixels. */
  pixel: number;
}

/** A mosaic of 60 km² at 5 cm. */
const MOST_PIXELS = 24e9;

/** For a scene that is known to have a place. */
export const placeOf = (info: Grid | RasterInfo): Georeference => georeference(info) as Georeference;

/** In metres, even where a capture's height is only a guess. */
const pixelOf = ({ gsd, placement }: RasterInfo): number => (placement ? gsdOf(placement) : (gsd ?? 1));

/** The grid that holds all of some placed scenes, by default with pixels of their usual size. */
export function gridAround(scenes: RasterInfo[], wantedGsd?: number): Grid {
  const gsd = wantedGsd ?? Number(median(scenes.map(pixelOf)).toPrecision(2));
  const edges = scenes.flatMap((info) => borderOf(info).map(placeOf(info).toLonLat));
  const [longitude, latitude] = edges[edges.length >> 1];
  const epsg = (latitude < 0 ? 32701 : 32601) + (Math.floor((longitude + 180) / 6) % 60);
  const utm = projectionOf({ epsg });
  const inPixels = edges.map((lonLat) => utm?.inverse(lonLat).map((metres) => metres / gsd) as Point);
  const { x, y, width, height } = boundsOf([[inPixels]]);
  if (!(areaOf({ width, height }) <= MOST_PIXELS))
    throw new InputError(
      `At ${gsd} m, the mosaic would be ${width} x ${height} px, and it may hold ${MOST_PIXELS / 1e9} gigapixels. Choose larger pixels.`,
    );
  const errorM = quantile(
    scenes.map((info) => placeOf(info).errorM),
    0.9,
  );
  return { width, height, gsd, errorM, epsg, transform: [x * gsd, gsd, 0, (y + height) * gsd, 0, -gsd] };
}

/** `onGrid` is the grid's place. */
export function footprintOf(info: RasterInfo, { gsd }: Grid, onGrid: Georeference): Footprint {
  const { placement, width, height } = info;
  const { toLonLat } = placeOf(info);
  const edge = borderOf(info).map((pixel) => onGrid.fromLonLat(toLonLat(pixel)));
  const pixel = pixelOf(info) / gsd;
  const beneath = placement
    ? lonLatAt(placement.origin, [placement.position[0], placement.position[1]])
    : toLonLat([width / 2, height / 2]);
  return {
    edge: [...edge, edge[0]],
    nadir: onGrid.fromLonLat(beneath),
    height: placement ? heightOf(placement) / gsd : pixel * width,
    pixel,
  };
}

/** How far a spot lies to the right of and below a camera, for each unit of its height. */
export function slantOf({ nadir, height }: Footprint, [x, y]: Point): Point {
  return [(x - nadir[0]) / height, (y - nadir[1]) / height];
}
