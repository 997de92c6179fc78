import type { SceneOrigin } from '../scene';
import type { GradedTarget, TargetGrade } from './grade';

/** One look at an asset: a target in a scene. */
export interface AssetView extends Pick<SceneOrigin, 'flight'> {
  /** The start of its flight. */
  capturedAt: string | null;
  sceneId: number;
  sceneName: string;
  targetId: number;
  /** Its place among the scene's targets, from 1. */
  number: number;
  /** The asset that the analyst linked it to. */
  linkedTo: string | null;
  /** Longitude and latitude of its middle, where the scene is georeferenced. */
  position: [number, number] | null;
  graded: TargetGrade;
}

export type GradedView = AssetView & { graded: GradedTarget };

export interface Asset {
  name: string;
  views: AssetView[];
  /**
   * The deciding view of each flight, earliest first, as far back as their order is known. The last gives the grade.
   * It is empty while a view of the latest flight is pending.
   */
  history: GradedView[];
  /** The latest flight that saw it, where no view of that flight could decide. */
  undecidedIn: string | null;
  /** Which of its flights is the latest is not known, so the worst of those that may be decides. */
  isOrderUnknown: boolean;
}

export function isGraded(view: AssetView): view is GradedView {
  return view.graded.grade !== null;
}
