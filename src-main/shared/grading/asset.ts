import type { Homography } from '../imagery/alignment';
import type { SceneOrigin } from '../scene';
import type { ObjectKind, Point, ViewMarks } from '../target';
import { EVERY_OBSERVER, type GradedTarget, type Letter, type Observer, type TargetGrade } from './grade';

/** Names a view: its scene, and its place among that scene's targets, from 1. */
export interface ViewName {
  sceneId: number;
  sceneName: string;
  number: number;
}

/** One look at an asset: a target in a scene. */
export interface AssetView extends ViewName, ViewMarks, Pick<SceneOrigin, 'flight'> {
  /** The start of its flight. */
  capturedAt: string | null;
  targetId: number;
  /** Shared by the views that a search merged into one object. */
  sightingId?: number | null;
  /** Its middle, and half the diagonal of its bounds, px. */
  centre: Point;
  radius: number;
  /** Longitude and latitude of its middle, and how far off that may be, m, where the scene has a position. */
  position: Point | null;
  errorM: number | null;
  /** Its scene's ground sample distance, m. */
  gsd: number | null;
  graded: TargetGrade;
}

export type GradedView = AssetView & { graded: GradedTarget };

/** Two scenes whose pictures show common ground, and the transform between their pixels. */
export interface SceneOverlap {
  from: number;
  to: number;
  transform: Homography;
}

/** The worst that an observer made of an asset in one flight, and the view in which it did. */
export interface ObserverStanding {
  grade: Letter;
  score: number;
  view: ViewName;
}

/** How well an asset was hidden in one flight: as well as from its worst observer. */
export interface Standing extends ObserverStanding {
  flight: string;
  capturedAt: string | null;
  decidedBy: Observer;
  /** Null is "not assessed". */
  observers: Record<Observer, ObserverStanding | null>;
  /** The bands that each observer had in that flight, in order of their labels. None for one that does not count. */
  bands: Record<Observer, string[]>;
  /** No view of that flight shows it whole. */
  isPartial: boolean;
}

/** A thing on the ground, with its grades. Only one of our own is advised and reported. */
export interface Asset {
  name: string;
  kind: ObjectKind;
  isOwn: boolean;
  views: AssetView[];
  /** In its latest flight; or else why that flight gives it no grade. */
  now: Standing | null;
  reason: string | null;
  /** The flights before, earliest first, as far back as their order is known. */
  earlier: Standing[];
  /** Which of its flights is the latest is not known, so the worst of those that may be decides. */
  isOrderUnknown: boolean;
}

export interface ShownAssets {
  /** With all their views, so that a filter changes no grade. */
  assets: Asset[];
  /** Every scene that has a view of them. */
  sceneIds: number[];
  /** How many targets are still to be graded, and how many scenes to be matched. */
  pending: number;
  unmatched: number;
}

export function isGraded(view: AssetView): view is GradedView {
  return view.graded.grade !== null;
}

export function isSameView(a: ViewName, b: ViewName): boolean {
  return a.sceneId === b.sceneId && a.number === b.number;
}

/** The view that one of an asset's standings names. */
export function viewOf({ views }: Asset, { view }: ObserverStanding): GradedView {
  return views.find((own) => isSameView(own, view)) as GradedView;
}

/** Whether one observer, or the asset as a whole, was graded on other bands in the flight before. */
export function hadOtherBands({ now, earlier }: Asset, observer?: Observer): boolean {
  const before = earlier.at(-1);
  if (!before || !now) return false;
  return (observer ? [observer] : EVERY_OBSERVER).some(
    (one) => before.bands[one].join() !== now.bands[one].join(),
  );
}

/**
 * The grade in the flight before, for one observer or for the asset as a whole. A flight with other bands gives none to
 * set beside today's, or leaving a camera at home would pass for a gain.
 */
export function gradeBefore(asset: Asset, observer?: Observer): Letter | null {
  const gradeIn = (standing?: Standing | null): Letter | null =>
    (observer ? standing?.observers[observer] : standing)?.grade ?? null;
  return gradeIn(asset.now) && hadOtherBands(asset, observer) ? null : gradeIn(asset.earlier.at(-1));
}
