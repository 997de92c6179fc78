/** Pixels from the scene's top left corner; the first pixel's centre is (0.5, 0.5). */
export type Point = [x: number, y: number];

/** Closed: the last point repeats the first. */
export type Ring = Point[];

/** As a GeoJSON MultiPolygon: polygons, each an outer ring and then its holes. */
export type Outline = Ring[][];

/** What analysis needs to know of a target. A pixel belongs to it when its centre does. */
export interface TargetShape {
  className: string;
  outline: Outline;
}

export interface Target extends TargetShape {
  id: number;
  sceneId: number;
  note: string;
}

export interface TargetClass {
  name: string;
  /** `#rrggbb` */
  colour: string;
  /** The kind of ground that this camouflage is made for; null where it has none. */
  group: string | null;
}
