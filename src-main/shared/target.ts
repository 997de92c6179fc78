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

/** A confirmed view. */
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

export type ViewOrigin = 'drawn' | 'imported' | 'detected';

export const OBJECT_KINDS = ['person', 'vehicle', 'net or cover', 'structure', 'other'] as const;
export type ObjectKind = (typeof OBJECT_KINDS)[number];

/** What a view says of the thing in it. Null is where the analyst has said nothing. */
export interface ViewMarks {
  /** The name of the object that the analyst linked it to. */
  linkedTo: string | null;
  kind: ObjectKind | null;
  isOwn: boolean | null;
  isImported: boolean;
}

/** A thing on the ground, which the analyst has linked one or many views to. */
export interface GroundObject {
  id: number;
  name: string;
  kind: ObjectKind;
  isOwn: boolean;
  /** The mean longitude and latitude of its placed views, and how far off that may be, m, where anything says so. */
  position: [number, number] | null;
  errorM: number | null;
  viewIds: number[];
}
